#pragma once

#include "remote/Connection.h"

namespace cloister {

// The Host for a site that is reached over SSH or is this machine.
std::unique_ptr<Host> makeRealHost(const Site &site, const AskUser &askUser);

// The SSH login alone, with no shell started on it. Blocks.
std::unique_ptr<Host> makeSshClient(const Site &site, const AskUser &askUser);

} // namespace cloister
