#pragma once

#include "model/Job.h"

namespace cloister::slurm {

std::optional<Explanation> explainWaitReason(const QString &reason);

} // namespace cloister::slurm
