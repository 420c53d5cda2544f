#pragma once

#include "cluster/Cluster.h"

namespace cloister::cli {

// Joins this program's own terminal to one on the cluster until that ends. Gives the exit status.
int runAttached(Cluster &cluster, const Command &command);

} // namespace cloister::cli
