#include "widgets/forms/WordCompletion.h"

#include "base/Text.h"
#include "widgets/theme/Icons.h"

#include <QAction>
#include <QCompleter>
#include <QLineEdit>

namespace cloister {

namespace {

class LastWordCompleter : public QCompleter
{
public:
    using QCompleter::QCompleter;

    QStringList splitPath(const QString &text) const override { return {text.section(u' ', -1)}; }
    QString pathFromIndex(const QModelIndex &index) const override
    {
        const QString typed = static_cast<QLineEdit *>(widget())->text();
        return typed.left(typed.lastIndexOf(u' ') + 1) + index.data().toString();
    }
};

} // namespace

void completeWords(QLineEdit *edit, const QStringList &words)
{
    auto *completer = new LastWordCompleter(words, edit);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    edit->setCompleter(completer);
    QAction *list = edit->addAction(themedIcon("down"), QLineEdit::TrailingPosition);
    list->setText(Tr::tr("List them"));
    QObject::connect(list, &QAction::triggered, edit, [edit, completer] {
        edit->setFocus();
        if (!edit->text().isEmpty() && !edit->text().endsWith(u' '))
            edit->setText(edit->text() + u' ');
        completer->setCompletionPrefix({});
        completer->complete();
    });
}

} // namespace cloister
