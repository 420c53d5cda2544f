#pragma once

#include "widgets/parts/Notice.h"

#include <QWidget>

namespace cloister {

// Asks where on this computer to save `bytes`, and saves them. It says how it went in `notice`, or if that is null
// and it failed, in a box.
void saveAs(QWidget *parent, const QString &suggestedName, const QByteArray &bytes, Notice *notice);

// Asks for a file on this computer.
void chooseFile(QWidget *parent, const QString &title, const std::function<void(const QString &)> &chosen);

} // namespace cloister
