#pragma once

#include "tools/FormCheck.h"

namespace cloister::slurm {

// Refuses what the partition, the account or a QOS would never let start. sbatch accepts many such jobs.
void checkLimits(FormCheck &check, const JobForm &form, const Choices &choices);

} // namespace cloister::slurm
