#pragma once

#include <QList>
#include <QString>

class QMenuBar;

namespace cloister {

struct ManualPage
{
    QString title;
    QString file; // In docs/
    QString section;
};

// As the README lists them.
QList<ManualPage> manualPages();

// Both are Markdown.
QString glossaryText();
// Each key of the menus, as this platform writes it, and those that are in no menu.
QString keysText(const QMenuBar &menus);

} // namespace cloister
