#pragma once

#include "model/Login.h"

namespace cloister::cli {

// Asks on the terminal or through SSH_ASKPASS, as OpenSSH does. With neither, it says so and declines.
void promptOnTerminal(const Prompt &prompt, const std::function<void(const Answers &)> &reply);

} // namespace cloister::cli
