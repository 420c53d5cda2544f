#pragma once

#include "remote/files/ClusterFiles.h"
#include "remote/files/TransferRequest.h"
#include "remote/files/TransferTally.h"

namespace cloister {

// Carries out a whole transfer. Blocks.
TransferReport runTransfer(ClusterFiles &cluster, const TransferRequest &request, TransferProgress &progress);

} // namespace cloister
