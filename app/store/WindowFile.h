#pragma once

#include "base/Result.h"
#include "model/WindowLayout.h"

namespace cloister::store {

Result<WindowLayout> loadWindowLayout();

// Reads, changes and writes under a lock, as another copy may be running. A file that cannot be read is kept.
Result<void> updateWindowLayout(const std::function<void(WindowLayout &)> &change);

} // namespace cloister::store
