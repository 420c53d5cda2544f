#pragma once

#include "model/Forms.h"

namespace cloister::slurm {

// All that can be known to be wrong without asking the cluster.
QList<FieldProblem> checkJob(const JobForm &form, const Choices &choices);

} // namespace cloister::slurm
