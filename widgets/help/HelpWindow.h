#pragma once

#include <QDialog>

class QListWidget;
class QMainWindow;
class QMenu;
class QMenuBar;

namespace cloister {

class ManualView;

// The glossary, the keys and the manual, beside the window and with no need of a network.
class HelpWindow : public QDialog
{
    Q_OBJECT

public:
    HelpWindow(const QMenuBar &menus, QWidget *parent);

    // "glossary", "keys", or a file of docs/.
    void showTopic(const QString &topic);

private:
    void select(const QString &topic);

    const QMenuBar &m_menus;
    QListWidget *m_topics;
    ManualView *m_view;
};

// The manual, the glossary, the keys, and explaining what has the focus.
void addHelpActions(QMenu &menu, QMainWindow &window);

} // namespace cloister
