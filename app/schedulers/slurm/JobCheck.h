#pragma once

#include "model/Forms.h"
#include "tools/FormCheck.h"

namespace cloister::slurm {

// All that can be known to be wrong without asking the cluster.
QList<FieldProblem> checkJob(const JobForm &form, const Choices &choices);

// Refuses what the partition, the account or a QOS would never let start. sbatch accepts many such jobs.
void checkLimits(FormCheck &check, const JobForm &form, const Choices &choices);

} // namespace cloister::slurm
