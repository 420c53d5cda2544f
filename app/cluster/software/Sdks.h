#pragma once

#include "cluster/session/Session.h"
#include "cluster/terminal/Terminals.h"
#include "tools/software/PoplarUse.h"

namespace cloister {

// With the SDK enabled, and its environment for `framework` unless that is empty.
TerminalPlace sdkTerminal(const Session &session, const PoplarSdk &sdk, const QString &framework);

// The path of the SDK that `typed` names by its version or its folder's name. A path is given back as it is.
Result<QString> findSdk(const QString &typed, const Choices &choices);

} // namespace cloister
