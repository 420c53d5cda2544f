#pragma once

#include "model/Job.h"

namespace cloister {

Explanation explainWait(const Job &job);
Explanation explainOutcome(const Job &job);

QString stateText(const Job &job);
QString progressText(const Job &job);                  // The time left, why it waits, or how it ended
QString startText(const std::optional<Seconds> &wait); // "now", "in about 3 h"
QString gpusText(const Job &job);                      // For an array, "1 × V100 each"
QString jobTitle(const Job &job);                      // "4812 train"

} // namespace cloister
