#include "widgets/forms/FormGrid.h"

#include "base/Text.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/SegmentedControl.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTimer>

namespace cloister {

namespace {

// Once the layout has caught up.
void scrollTo(QWidget *widget, int margin)
{
    QTimer::singleShot(50ms, widget, [widget, margin] {
        for (QWidget *parent = widget; parent; parent = parent->parentWidget()) {
            if (auto *area = qobject_cast<QScrollArea *>(parent))
                area->ensureWidgetVisible(widget, 0, margin);
        }
    });
}

} // namespace

FormGrid::FormGrid()
    : m_column(makeColumn({}, 9))
{
    setLayout(m_column);
}

QList<FormGrid::Option> FormGrid::plainOptions(const QStringList &values)
{
    QList<Option> options;
    for (const QString &value : values)
        options << Option{value, value};
    return options;
}

void FormGrid::addText(const QString &field, const QString &label, const QString &placeholder)
{
    auto *edit = new QLineEdit;
    edit->setPlaceholderText(placeholder);
    connect(edit, &QLineEdit::textChanged, addRow(field, label, edit), &FormRow::edited);
}

void FormGrid::addLines(const QString &field, const QString &label, const QString &placeholder, int lines)
{
    auto *edit = new QPlainTextEdit;
    edit->setPlaceholderText(placeholder);
    edit->setFont(Theme::fixedFont());
    edit->setTabChangesFocus(true);
    edit->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setRole(edit, "field");
    followZoom(edit, [edit, lines] { edit->setFixedHeight(Theme::lines(lines) + gap); });
    connect(edit, &QPlainTextEdit::textChanged, addRow(field, label, edit), &FormRow::edited);
}

void FormGrid::addNumber(const QString &field, const QString &label, int minimum, int maximum)
{
    auto *box = new QSpinBox;
    box->setRange(minimum, maximum);
    connect(box, &QSpinBox::valueChanged, addRow(field, label, box), &FormRow::edited);
}

void FormGrid::addChoice(const QString &field, const QString &label)
{
    auto *box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::currentTextChanged, addRow(field, label, box), &FormRow::edited);
}

void FormGrid::addEditableChoice(const QString &field, const QString &label, const QString &placeholder)
{
    addChoice(field, label);
    auto *box = static_cast<QComboBox *>(row(field).editor());
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    box->lineEdit()->setPlaceholderText(placeholder);
}

void FormGrid::addSwitch(const QString &field, const QString &text)
{
    auto *box = new QCheckBox(text);
    connect(box, &QCheckBox::toggled, addRow(field, {}, box), &FormRow::edited);
}

void FormGrid::addSegments(const QString &field, const QString &label, const QStringList &values,
                           const QStringList &texts)
{
    auto *segments = new SegmentedControl(values, texts);
    connect(segments, &SegmentedControl::valueChanged, addRow(field, label, segments), &FormRow::edited);
}

void FormGrid::addBelow(QWidget *widget)
{
    m_lastRow->addBelow(widget);
}

void FormGrid::addFold(const QString &title)
{
    m_fold = makeButton(title, "moreOptions", "quiet");
    m_foldNote = new ElidedLabel("muted");
    m_fold->setCheckable(true);
    m_fold->setIcon(themedIcon("right"));
    m_column->addLayout(makeRow({m_fold, stretched(m_foldNote)}));
    m_folded = makePanel(makeColumn({}, m_column->spacing()));
    m_column->addWidget(m_folded);
    m_folded->hide();
    m_column = static_cast<QVBoxLayout *>(m_folded->layout());
    connect(m_fold, &QPushButton::toggled, this, [this](bool open) {
        m_folded->setVisible(open);
        m_fold->setIcon(themedIcon(open ? u"down"_s : u"right"_s));
    });
    connect(m_fold, &QPushButton::clicked, this, [this](bool open) {
        if (open)
            scrollTo(m_fold, height());
    });
}

void FormGrid::unfoldIfUsed()
{
    for (const FormRow *row : std::as_const(m_rows)) {
        if (row->parent() == m_folded && row->isFilledIn())
            m_fold->setChecked(true);
    }
}

QStringList FormGrid::usedFoldedLabels() const
{
    QStringList labels;
    for (const FormRow *row : m_folded->findChildren<FormRow *>(Qt::FindDirectChildrenOnly)) {
        if (!row->isHidden() && row->isFilledIn())
            labels << (row->editor()->accessibleName().isEmpty() ? row->editor()->property("text").toString()
                                                                 : row->editor()->accessibleName());
    }
    return labels;
}

void FormGrid::bringIntoView(const QString &field) const
{
    if (row(field).parent() == m_folded)
        m_fold->setChecked(true);
    row(field).editor()->setFocus();
    scrollTo(&row(field), gap);
}

QString FormGrid::value(const QString &field) const
{
    return row(field).value();
}

void FormGrid::enter(const QString &field, const QString &value)
{
    setValue(field, value);
    emit edited(field);
}

void FormGrid::setValue(const QString &field, const QString &value) const
{
    row(field).setValue(value);
}

void FormGrid::showProblems(const QList<FieldProblem> &problems)
{
    for (const auto &[field, row] : m_rows.asKeyValueRange()) {
        const auto found = std::ranges::find(problems, field, &FieldProblem::field);
        const FieldProblem *problem = found == problems.end() ? nullptr : &*found;
        if (problem && problem->message != row->note() && row->parent() == m_folded)
            m_fold->setChecked(true);
        row->showProblem(problem);
    }
    if (m_fold) {
        const QStringList labels = usedFoldedLabels();
        m_foldNote->setText(labels.isEmpty() ? QString() : tr("Set: %1").arg(labels.join(", "_L1)));
    }
}

FormRow *FormGrid::addRow(const QString &field, const QString &label, QWidget *editor)
{
    auto *row = new FormRow(field, editor);
    row->setLabel(label);
    connect(row, &FormRow::edited, this, [this, field] { emit edited(field); });
    connect(row, &FormRow::helpWanted, this, [this, field] { emit helpWanted(field); });
    m_column->addWidget(row);
    if (m_rows.isEmpty())
        setFocusProxy(editor);
    m_rows.insert(field, row);
    m_lastRow = row;
    return row;
}

FormRow &FormGrid::row(const QString &field) const
{
    Q_ASSERT_X(m_rows.contains(field), "FormGrid has no such field", qPrintable(field));
    return *m_rows.value(field);
}

} // namespace cloister
