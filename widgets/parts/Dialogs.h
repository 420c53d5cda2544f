#pragma once

#include <QSize>

#include <functional>

class QMessageBox;
class QUrl;
class QWidget;

namespace cloister {

// To `usual` at the theme's zoom, or as much of that as the screen has.
void resizeDialog(QWidget &dialog, QSize usual);

// A box of plain text that deletes itself when it closes.
QMessageBox *makeMessageBox(QWidget *parent, const QString &text);

// Where no browser can be started, as on many visualisation nodes, it shows the address to copy.
void openInBrowser(QWidget *parent, const QUrl &address);

// Asks before something is changed, showing `detail`, and calls back only on a yes.
void confirm(QWidget *parent, const QString &question, const QString &detail, const QString &yes, const QString &no,
             const std::function<void()> &accepted);

// Likewise, showing a whole script.
void confirmScript(QWidget *parent, const QString &question, const QString &script, const QString &yes,
                   const std::function<void()> &accepted);

void askForText(QWidget *parent, const QString &question, const QString &suggestion,
                const std::function<void(const QString &)> &given);

} // namespace cloister
