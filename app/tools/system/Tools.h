#pragma once

#include "base/Command.h"

namespace cloister::machine {

// Gives those of `names` that are not on the login shell's PATH.
Query<QStringList> missingToolsQuery(const QStringList &names);

} // namespace cloister::machine
