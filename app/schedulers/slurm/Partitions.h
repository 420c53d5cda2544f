#pragma once

#include "base/Command.h"
#include "model/Node.h"

namespace cloister::slurm {

Result<QList<Partition>> parsePartitions(const QString &text);
Query<QList<Partition>> partitionsQuery();

// The name that the cluster gives itself, by which a site file may be found.
Query<QString> clusterNameQuery();

} // namespace cloister::slurm
