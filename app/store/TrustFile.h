#pragma once

#include "base/Result.h"

// The digests of what the user has agreed that a pack or site file may do.
namespace cloister::store {

Result<QStringList> loadTrusted();
Result<void> addTrusted(const QString &digest);

} // namespace cloister::store
