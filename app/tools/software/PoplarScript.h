#pragma once

#include "model/PoplarForm.h"

namespace cloister {

// Where SDKs go if the form names no folder.
QString usualSdkFolder(const Choices &choices);

PoplarPlan planPoplar(const PoplarForm &form, const PoplarTarball &tarball, const Choices &choices);

} // namespace cloister
