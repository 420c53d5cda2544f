#pragma once

#include "model/Job.h"

namespace cloister {

// What a job is doing, or how it went, in words for people who do not know Slurm.

struct Explanation
{
    QString brief;  // "others are ahead"
    QString advice; // What to do about it, as sentences
    bool needsAction = false;
};

Explanation explainWait(const Job &job);
Explanation explainOutcome(const Job &job);

QString stateText(const Job &job);
QString progressText(const Job &job);      // The time left, why it waits, or how it ended
QString startText(const QDateTime &start); // "now", "in about 3 h"
QString jobTitle(const Job &job);          // "4812 train"

} // namespace cloister
