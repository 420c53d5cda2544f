#pragma once

#include "base/Command.h"

namespace cloister::lmod {

// `module -t avail`, from Lmod or Environment Modules.
QStringList parseAvailable(const QString &text);
Query<QStringList> availableQuery();

} // namespace cloister::lmod
