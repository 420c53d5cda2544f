#pragma once

#include "remote/ssh/SshConfig.h"

namespace cloister {

// The name of a setting that a login through libssh2 is not known to honour, or nothing if it honours them all.
// `defaults` is what the same ssh reports with no configuration.
QString settingBeyondLibssh2(const SshConfig &config, const SshConfig &defaults);

} // namespace cloister
