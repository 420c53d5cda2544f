#pragma once

#include "cluster/Cluster.h"
#include "widgets/parts/Notice.h"

namespace cloister {

// Shows a change's script, runs it on a yes, and says in `notice` how it went. `afterwards` follows a success.
void confirmChange(Cluster &cluster, const ProposedChange &change, Notice &notice,
                   const std::function<void()> &afterwards = {});

} // namespace cloister
