#pragma once

#include "model/Job.h"

namespace cloister {

// Why a program failed and what to try, if the end of its log shows one of the usual causes.
std::optional<Explanation> diagnoseLog(const QString &endOfLog);

// For a job that Slurm says went well.
std::optional<Explanation> findHiddenError(const QString &endOfLog);

} // namespace cloister
