#include "widgets/forms/FormRow.h"

#include "base/Text.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/GlossaryLabel.h"

#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QMetaProperty>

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

FormRow::FormRow(const QString &field, QWidget *editor)
    : m_editor(editor)
    , m_label(new GlossaryLabel("", GlossaryLabel::Reach::ByItsField))
    , m_note(makeParagraph({}, "muted"))
    , m_fixButton(makeButton({}, field + "Fix"_L1, "link"))
    , m_column(makeColumn({editor, m_note, m_fixButton}, 2))
{
    editor->setObjectName(field);
    if (editor->focusPolicy() == Qt::WheelFocus) {
        editor->setFocusPolicy(Qt::StrongFocus);
        editor->installEventFilter(this);
    }
    m_note->setObjectName(field + "Note"_L1);
    m_label->setWordWrap(true);
    m_label->setBuddy(editor);
    m_label->setAlignment(Qt::AlignTop);
    setWidthInCharacters(m_label, 15);
    m_column->setAlignment(m_fixButton, Qt::AlignLeft);
    setLayout(makeRow({m_label, m_column}));
    connect(m_fixButton, &QPushButton::clicked, this, &FormRow::applyFix);
}

// A one-line editor centres its text, and one of several lines starts at its top.
void FormRow::showEvent(QShowEvent * /*event*/)
{
    const int line = fontMetrics().height();
    const int height = m_editor->sizeHint().height();
    m_label->setContentsMargins(0, height > 3 * line ? Theme::scaled(5) : std::max(0, (height - line) / 2), 0, 0);
}

void FormRow::addBelow(QWidget *widget)
{
    m_column->addWidget(widget);
}

QString FormRow::value() const
{
    if (const auto *box = qobject_cast<const QComboBox *>(m_editor)) {
        // An editable box shows an option's text until the user types something else.
        const int shown = box->isEditable() ? box->findText(box->currentText()) : box->currentIndex();
        return shown >= 0 ? box->itemData(shown).toString() : box->currentText().trimmed();
    }
    return m_editor->metaObject()->userProperty().read(m_editor).toString().trimmed();
}

void FormRow::setValue(const QString &value)
{
    const QSignalBlocker blocker(this);
    auto *box = qobject_cast<QComboBox *>(m_editor);
    if (!box) {
        m_editor->metaObject()->userProperty().write(m_editor, value);
        if (auto *edit = qobject_cast<QLineEdit *>(m_editor); edit && !edit->hasFocus())
            edit->setCursorPosition(0);
        return;
    }
    if (box->findData(value) < 0 && !box->isEditable() && !value.isEmpty())
        box->addItem(value, value);
    const int index = box->findData(value);
    box->setCurrentIndex(index);
    box->setEditText(index < 0 ? value : box->itemText(index));
    if (box->isEditable())
        box->lineEdit()->setCursorPosition(0);
}

void FormRow::setOptions(const QList<Option> &options)
{
    auto *box = static_cast<QComboBox *>(m_editor);
    const QSignalBlocker blocker(this);
    if (!std::ranges::equal(m_options, options, {}, &Option::value, &Option::value)) {
        const QString chosen = value();
        box->clear();
        for (const Option &option : options)
            box->addItem(option.text, option.value);
        setValue(chosen);
    } else if (m_options != options) {
        // Only the words changed, as when GPUs come free, and an open list must not jump.
        for (int i = 0; i < options.size(); ++i)
            box->setItemText(i, options[i].text);
    }
    m_options = options;
}

void FormRow::setCompletions(const QStringList &words)
{
    auto *edit = static_cast<QLineEdit *>(m_editor);
    if (edit->completer() || words.isEmpty())
        return;
    auto *completer = new LastWordCompleter(words, edit);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    edit->setCompleter(completer);
    QAction *list = edit->addAction(themedIcon("down"), QLineEdit::TrailingPosition);
    list->setText(tr("List them"));
    connect(list, &QAction::triggered, edit, [edit, completer] {
        edit->setFocus();
        if (!edit->text().isEmpty() && !edit->text().endsWith(u' '))
            edit->setText(edit->text() + u' ');
        completer->setCompletionPrefix({});
        completer->complete();
    });
}

void FormRow::setLabel(const QString &label)
{
    m_label->present(label);
    m_editor->setAccessibleName(label);
    setWhatsThis(m_label->whatsThis());
}

void FormRow::setPlaceholder(const QString &placeholder)
{
    const auto *box = qobject_cast<QComboBox *>(m_editor);
    (box ? box->lineEdit() : m_editor)->setProperty("placeholderText", placeholder);
}

QString FormRow::note() const
{
    return m_note->text();
}

void FormRow::showProblem(const FieldProblem *problem)
{
    m_fix = problem ? problem->fix : std::nullopt;
    m_fixButton->setText(problem ? problem->fixLabel : QString());
    m_fixButton->setHidden(m_fixButton->text().isEmpty());
    m_note->setText(problem ? problem->message : m_hint);
    m_note->setHidden(note().isEmpty());
    m_editor->setAccessibleDescription((note() + u' ' + m_label->whatsThis()).trimmed());
    if (problem)
        setRole(m_note, problem->blocks ? "danger" : "warning");
    else
        setRole(m_note, "muted");
}

// A wheel that is scrolling the form must not change the answer that passes under the pointer.
bool FormRow::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::Wheel || static_cast<QWidget *>(watched)->hasFocus())
        return false;
    event->ignore();
    return true;
}

void FormRow::applyFix()
{
    if (m_fix) {
        setValue(*m_fix);
        emit edited();
    } else {
        emit helpWanted();
    }
}

} // namespace cloister
