#pragma once

#include "remote/Connection.h"
#include "remote/ssh/SshConfig.h"

namespace cloister {

// Past its MaxStartups, sshd closes some new connections before it has said who it is, as when a class logs in
// together. This repeats `logIn` for as long as it fails with turnedAway(), so nothing that was typed is ever
// sent twice. It tells the user once, and gives up if that notice is declined. Blocks.
Result<void> retryWhileServerIsBusy(const std::function<Result<void>()> &logIn, const SshConfig &config,
                                    const AskUser &askUser, std::chrono::milliseconds firstPause = 1s);

} // namespace cloister
