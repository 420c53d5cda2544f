#pragma once

#include "remote/files/ScriptChannel.h"
#include "remote/files/TransferPlan.h"

namespace cloister {

// Has the batch sent again in smaller ones, as when tar has failed without saying which file was at fault.
// Gives false if the batch was one file on its last try.
using RetryBatch = std::function<bool()>;

// Sends small files in batches of about a piece. One that fails goes again in smaller ones, before any that follow it,
// so that a bad file never takes its neighbours with it.
void sendInBatches(ScriptChannel &channel, FileCopies copies,
                   const std::function<void(FileCopies batch, const RetryBatch &retry)> &send);

} // namespace cloister
