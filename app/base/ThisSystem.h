#pragma once

#include <QOperatingSystemVersion>

namespace cloister {

// In place of #ifdef, so that each platform also compiles the other's code.
inline constexpr bool isMacOs = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::MacOS;

} // namespace cloister
