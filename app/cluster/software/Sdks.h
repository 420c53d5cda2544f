#pragma once

#include "cluster/Cluster.h"
#include "cluster/terminal/Terminals.h"
#include "tools/software/PoplarUse.h"

namespace cloister {

bool isKnownToHaveIpus(const Cluster &cluster);
// Also a bare host or an undescribed cluster, where IPUs need leave no trace until there is an SDK.
bool mayHaveIpus(const Cluster &cluster);
bool takesJobs(const Cluster &cluster);

// With the SDK enabled, and its environment for `framework` unless that is empty.
TerminalPlace sdkTerminal(const Cluster &cluster, const PoplarSdk &sdk, const QString &framework);

// The path of the SDK that `typed` names by its version or its folder's name. A path is given back as it is.
Result<QString> findSdk(const QString &typed, const Choices &choices);

} // namespace cloister
