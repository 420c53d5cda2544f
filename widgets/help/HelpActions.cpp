#include "widgets/help/HelpActions.h"

#include "base/Text.h"
#include "widgets/help/HelpWindow.h"
#include "widgets/parts/TermLabel.h"

#include <QMainWindow>
#include <QMenu>

namespace cloister {

namespace {

void openHelp(QMainWindow &window, const QString &topic)
{
    auto *help = window.findChild<HelpWindow *>(Qt::FindDirectChildrenOnly);
    if (!help)
        help = new HelpWindow(*window.menuBar(), &window);
    help->showTopic(topic);
    help->raise();
    help->activateWindow();
}

void explainFocus(QMainWindow &window)
{
    for (QWidget *widget = window.focusWidget(); widget; widget = widget->parentWidget()) {
        if (showMeaning(*widget))
            return;
    }
    openHelp(window, "glossary");
}

} // namespace

void addHelpActions(QMenu &menu, QMainWindow &window)
{
    menu.addAction(Tr::tr("&Manual"), QKeySequence::HelpContents, &window,
                   [&window] { openHelp(window, "researchers.md"); });
    menu.addAction(Tr::tr("&Glossary"), &window, [&window] { openHelp(window, "glossary"); });
    menu.addAction(Tr::tr("&What does this mean?"), QKeySequence::WhatsThis, &window,
                   [&window] { explainFocus(window); });
    menu.addAction(Tr::tr("&Keys"), &window, [&window] { openHelp(window, "keys"); });
    menu.addSeparator();
}

} // namespace cloister
