#pragma once

#include "base/Result.h"
#include "model/WindowLayout.h"

namespace cloister {

Result<WindowLayout> savedLayout();
// Changes only what `change` does, so two windows do not undo each other's.
Result<void> changeSavedLayout(const std::function<void(WindowLayout &)> &change);

} // namespace cloister
