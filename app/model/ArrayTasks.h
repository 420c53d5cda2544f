#pragma once

#include "model/Job.h"

namespace cloister {

// Calls `visit` for each task of a row such as 70_[3-10%2], as squeue -r would list them.
// Any other job, and a row of over a million tasks, is visited as it is.
void forEachTask(const Job &job, const std::function<void(const Job &)> &visit);

} // namespace cloister
