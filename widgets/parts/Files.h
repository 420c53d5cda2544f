#pragma once

#include "widgets/parts/Notice.h"

namespace cloister {

// Asks where on this computer to save `bytes`, saves them, and says in `notice` how it went.
void saveAs(QWidget *parent, const QString &suggestedName, const QByteArray &bytes, Notice &notice);

} // namespace cloister
