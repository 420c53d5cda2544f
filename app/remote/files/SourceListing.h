#pragma once

#include "remote/files/FileTree.h"
#include "remote/files/TransferRequest.h"
#include "remote/files/TransferTally.h"

namespace cloister {

inline constexpr qsizetype mostTransferredFiles = 2'000'000;

// Everything that the request's sources hold, less what is excluded, in the order of a TransferPlan.
// What is missing or cannot be copied goes to the tally instead.
Result<QList<FileCopy>> listSources(FileTree &tree, const TransferRequest &request, TransferTally &tally);

} // namespace cloister
