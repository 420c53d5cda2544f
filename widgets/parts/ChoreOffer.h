#pragma once

#include "cluster/Cluster.h"
#include "widgets/parts/Notice.h"

namespace cloister {

// Shows a chore's script, runs it on a yes, and says in `notice` how it went. `afterwards` follows a success.
void offerChore(Cluster &cluster, const Chore &chore, Notice &notice, const std::function<void()> &afterwards = {});

} // namespace cloister
