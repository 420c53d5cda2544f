#include "widgets/wizards/FormGrid.h"

#include "widgets/parts/Controls.h"

#include <QComboBox>

#include <QLineEdit>
#include <QMetaProperty>
#include <QPlainTextEdit>
#include <QSizePolicy>
#include <QSpinBox>

namespace cloister {

FormGrid::FormGrid()
    : m_column(makeColumn({}, 9))
{
    setLayout(m_column);
}

void FormGrid::addText(const QString &field, const QString &label, const QString &placeholder)
{
    auto *edit = new QLineEdit;
    edit->setPlaceholderText(placeholder);
    connect(edit, &QLineEdit::textChanged, this, [this, field] { emit edited(field); });
    addRow(field, label, edit);
}

void FormGrid::addLines(const QString &field, const QString &label, const QString &placeholder)
{
    auto *edit = new QPlainTextEdit;
    edit->setPlaceholderText(placeholder);
    edit->setFont(Theme::fixedFont());
    edit->setTabChangesFocus(true);
    edit->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setRole(edit, "field");
    edit->setFixedHeight(edit->fontMetrics().height() * 4 + gap);
    connect(edit, &QPlainTextEdit::textChanged, this, [this, field] { emit edited(field); });
    addRow(field, label, edit);
}

void FormGrid::addNumber(const QString &field, const QString &label, int minimum, int maximum)
{
    auto *box = new QSpinBox;
    box->setRange(minimum, maximum);
    connect(box, &QSpinBox::valueChanged, this, [this, field] { emit edited(field); });
    addRow(field, label, box);
}

void FormGrid::addChoice(const QString &field, const QString &label)
{
    auto *box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::currentTextChanged, this, [this, field] { emit edited(field); });
    addRow(field, label, box);
}

void FormGrid::addEditableChoice(const QString &field, const QString &label, const QString &placeholder)
{
    addChoice(field, label);
    auto *box = static_cast<QComboBox *>(m_rows[field].editor);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    box->lineEdit()->setPlaceholderText(placeholder);
}

QString FormGrid::value(const QString &field) const
{
    const QWidget *editor = m_rows[field].editor;
    if (const auto *box = qobject_cast<const QComboBox *>(editor)) {
        // An editable box shows an option's text until the user types something else.
        const int shown = box->isEditable() ? box->findText(box->currentText()) : box->currentIndex();
        return shown >= 0 ? box->itemData(shown).toString() : box->currentText().trimmed();
    }
    return editor->metaObject()->userProperty().read(editor).toString().trimmed();
}

void FormGrid::setValue(const QString &field, const QString &value)
{
    QWidget *editor = m_rows[field].editor;
    const QSignalBlocker blocker(this);
    auto *box = qobject_cast<QComboBox *>(editor);
    if (!box) {
        editor->metaObject()->userProperty().write(editor, value);
        return;
    }
    if (box->findData(value) < 0 && !box->isEditable() && !value.isEmpty())
        box->addItem(value, value);
    const int index = box->findData(value);
    box->setCurrentIndex(index);
    box->setEditText(index < 0 ? value : box->itemText(index));
}

void FormGrid::setOptions(const QString &field, const QList<Option> &options)
{
    Row &row = m_rows[field];
    auto *box = static_cast<QComboBox *>(row.editor);
    const QSignalBlocker blocker(this);
    if (!std::ranges::equal(row.options, options, {}, &Option::value, &Option::value)) {
        const QString chosen = value(field);
        box->clear();
        for (const Option &option : options)
            box->addItem(option.text, option.value);
        setValue(field, chosen);
    } else if (row.options != options) {
        // Only the words changed, as when GPUs come free, and an open list must not jump.
        for (int i = 0; i < options.size(); ++i)
            box->setItemText(i, options[i].text);
    }
    row.options = options;
}

void FormGrid::setPlaceholder(const QString &field, const QString &placeholder)
{
    m_rows[field].editor->setProperty("placeholderText", placeholder);
}

void FormGrid::setHint(const QString &field, const QString &hint)
{
    m_rows[field].hint = hint;
}

void FormGrid::setFieldVisible(const QString &field, bool visible)
{
    m_rows[field].line->setVisible(visible);
}

void FormGrid::showProblems(const QList<FieldProblem> &problems)
{
    for (const auto &[field, row] : m_rows.asKeyValueRange()) {
        const auto problem = std::ranges::find(problems, field, &FieldProblem::field);
        const bool isFine = problem == problems.end();
        const QString note = isFine ? row.hint : problem->message;
        row.note->setText(note);
        row.note->setHidden(note.isEmpty());
        row.editor->setAccessibleDescription(note);
        if (isFine)
            setRole(row.note, "muted");
        else
            setRole(row.note, problem->blocks ? "danger" : "warning");
    }
}

void FormGrid::addRow(const QString &field, const QString &label, QWidget *editor)
{
    editor->setObjectName(field);
    editor->setAccessibleName(label);
    QLabel *note = makeParagraph({}, "muted");
    note->setObjectName(field + QLatin1StringView("Note"));
    QLabel *name = makeLabel(label);
    name->setBuddy(editor);
    name->setAlignment(Qt::AlignTop);
    name->setContentsMargins(0, 5, 0, 0);
    name->setFixedWidth(fontMetrics().averageCharWidth() * 15);
    m_rows[field] = {editor, makePanel(makeRow({name, makeColumn({editor, note}, 2)})), note};
    m_column->addWidget(m_rows[field].line);
}

} // namespace cloister
