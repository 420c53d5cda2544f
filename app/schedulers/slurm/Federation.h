#pragma once

#include "base/Command.h"

namespace cloister::slurm {

// Whether the cluster shares its jobs with others.
Query<bool> isFederatedQuery();

// Spares `squeue --user` the request in which it asks that every time.
void keepToThisCluster(Command &squeue);

} // namespace cloister::slurm
