#include "widgets/help/HelpTexts.h"

#include "base/Resources.h"
#include "base/Text.h"
#include "model/Glossary.h"
#include "widgets/terminal/TerminalKeys.h"

#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>

namespace cloister {

namespace {

using KeyRows = QList<std::pair<QString, QString>>;

QString keyName(const QKeySequence &key)
{
    return key.toString(QKeySequence::NativeText);
}

QString keyTable(const QString &heading, const KeyRows &rows)
{
    QString table = u"## %1\n\n| %2 | %3 |\n|---|---|\n"_s.arg(heading, Tr::tr("Key"), Tr::tr("Action"));
    for (const auto &[key, does] : rows)
        table += u"| `%1` | %2 |\n"_s.arg(key, does);
    return rows.isEmpty() ? QString() : table + u'\n';
}

KeyRows keysOf(const QMenu &menu)
{
    KeyRows rows;
    for (const QAction *action : menu.actions()) {
        if (const QMenu *inner = QMenu::menuInAction(action))
            rows << keysOf(*inner);
        else if (!action->shortcut().isEmpty())
            rows.emplace_back(keyName(action->shortcut()), action->iconText());
    }
    return rows;
}

} // namespace

QList<ManualPage> manualPages()
{
    static const QRegularExpression entry(R"(^### (.*)|^\| \[([^\]]+)\]\(docs/([\w-]+\.md)\))",
                                          QRegularExpression::MultilineOption);
    const QString text = builtInText("manual/README.md");
    QList<ManualPage> pages;
    QString section;
    for (const QRegularExpressionMatch &match : entry.globalMatch(text)) {
        if (match.hasCaptured(1))
            section = match.captured(1);
        else
            pages << ManualPage{match.captured(2), match.captured(3), section};
    }
    return pages;
}

QString glossaryText()
{
    QString text = u"# %1\n\n%2\n\n"_s.arg(
        Tr::tr("Glossary"),
        Tr::tr("Wherever a word is underlined with dots, point at it to see its meaning. %1 explains "
               "the field or table that you are in.")
            .arg(keyName(QKeySequence::WhatsThis)));
    for (const Term &term : glossary())
        text += u"**%1** — %2\n\n"_s.arg(term.word, term.meaning);
    return text;
}

QString keysText(const QMenuBar &menus)
{
    QString text = u"# %1\n\n"_s.arg(Tr::tr("Keys"));
    for (const QAction *title : menus.actions()) {
        if (const QMenu *menu = QMenu::menuInAction(title))
            text += keyTable(title->iconText(), keysOf(*menu));
    }
    const Qt::Modifier control = thisKeyboard == Keyboard::Mac ? Qt::META : Qt::CTRL;
    text += keyTable(Tr::tr("In a terminal"), {{keyName(control | Qt::Key_C), Tr::tr("Interrupt the program")},
                                               {keyName(terminalCopyKey(thisKeyboard)), Tr::tr("Copy")},
                                               {keyName(terminalPasteKey(thisKeyboard)), Tr::tr("Paste")},
                                               {keyName(Qt::SHIFT | Qt::Key_PageUp), Tr::tr("Scroll back")},
                                               {keyName(Qt::CTRL | Qt::Key_1), Tr::tr("Go to the Overview")}});
    const auto tourKey = [](Qt::Key key) { return keyName(Qt::CTRL | Qt::SHIFT | key); };
    text += keyTable(Tr::tr("On the Files page"), {{keyName(Qt::CTRL | Qt::Key_L), Tr::tr("Type a path")},
                                                   {keyName(Qt::ALT | Qt::Key_Up), Tr::tr("Up one folder")},
                                                   {keyName(Qt::CTRL | Qt::Key_N), Tr::tr("New file")},
                                                   {keyName(Qt::Key_F7), Tr::tr("New folder")},
                                                   {keyName(Qt::Key_F2), Tr::tr("Rename")},
                                                   {keyName(Qt::CTRL | Qt::Key_S), Tr::tr("Save")}});
    text += keyTable(Tr::tr("In a lesson"), {{tourKey(Qt::Key_N), Tr::tr("Next")},
                                             {tourKey(Qt::Key_B), Tr::tr("Back")},
                                             {tourKey(Qt::Key_G), Tr::tr("Show me")},
                                             {tourKey(Qt::Key_R), Tr::tr("Go to the step's text")},
                                             {tourKey(Qt::Key_M), Tr::tr("Move the panel")},
                                             {tourKey(Qt::Key_I), Tr::tr("Type it for me")},
                                             {tourKey(Qt::Key_H), Tr::tr("Hint")},
                                             {tourKey(Qt::Key_S), Tr::tr("Skip")},
                                             {tourKey(Qt::Key_L), Tr::tr("Leave")}});
    return text
           + keyTable(Tr::tr("On the node map"), {{"+ -", Tr::tr("Zoom in and out")},
                                                  {"0", Tr::tr("Fit the nodes to the window")},
                                                  {keyName(Qt::Key_PageDown), Tr::tr("Go to the next group")}});
}

} // namespace cloister
