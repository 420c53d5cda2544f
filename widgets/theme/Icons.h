#pragma once

#include "widgets/theme/Theme.h"

#include <QIcon>

namespace cloister {

// An icon of resources/icons, drawn in whatever that colour of the theme is at the time.
QIcon themedIcon(const QString &name, QColor Colours::*colour = &Colours::muted);

} // namespace cloister
