#include "widgets/sites/SiteSection.h"

#include "base/Text.h"
#include "widgets/parts/Controls.h"

namespace cloister {

SiteSection::SiteSection(SiteDraft &draft, const QString &introduction, List list)
    : m_draft(draft)
    , m_list(std::move(list))
    , m_form(new FormGrid)
{
    QVBoxLayout *column = makeColumn({makeParagraph(introduction, "muted"), m_form, nullptr}, 10);
    column->setContentsMargins(0, 10, gap, 0);
    setLayout(makeColumn({makeScrolling(column)}));
    connect(m_form, &FormGrid::edited, this, &SiteSection::takeEdit);
    if (isList())
        addChooser();
}

void SiteSection::addChooser()
{
    QPushButton *add = makeButton(tr("Add another"), m_list.key + "Add"_L1, "link");
    m_remove = makeButton(tr("Remove this one"), m_list.key + "Remove"_L1, "link");
    m_form->addChoice(editorOf({}), m_list.label);
    m_form->addBelow(makePanel(makeRow({add, m_remove, nullptr})));
    connect(add, &QPushButton::clicked, this, [this] {
        m_draft.append(m_list.key);
        showItem(m_draft.count(m_list.key) - 1);
        m_form->bringIntoView(editorOf(m_list.titleKey));
    });
    connect(m_remove, &QPushButton::clicked, this, [this] {
        m_draft.remove(m_list.key, m_index);
        showItem(m_index);
    });
}

void SiteSection::addText(const QString &key, const QString &label, const QString &placeholder, const QString &hint)
{
    m_keys << key;
    m_form->addText(editorOf(key), label, placeholder);
    row(key).setHint(hint);
}

void SiteSection::addChoice(const QString &key, const QString &label, const QList<FormGrid::Option> &options)
{
    m_keys << key;
    m_form->addChoice(editorOf(key), label);
    row(key).setOptions(options);
}

void SiteSection::addSwitch(const QString &key, const QString &text)
{
    m_keys << key;
    m_form->addSwitch(editorOf(key), text);
}

FormRow &SiteSection::row(const QString &key) const
{
    return m_form->row(editorOf(key));
}

QString SiteSection::editorOf(const QString &key) const
{
    const QString section = isList() ? m_list.key : u"site"_s;
    return key.isEmpty() ? section + "Item"_L1 : QString(section + u'.' + key);
}

QString SiteSection::itemPath(int index) const
{
    return u"%1[%2]"_s.arg(m_list.key).arg(index);
}

QString SiteSection::fieldOf(const QString &key) const
{
    return isList() ? itemPath(m_index) + u'.' + key : key;
}

void SiteSection::load()
{
    if (isList()) {
        const int count = m_draft.count(m_list.key);
        m_index = std::clamp(m_index, 0, std::max(0, count - 1));
        listItems();
        m_remove->setVisible(count > 0);
        for (const QString &key : std::as_const(m_keys))
            row(key).setVisible(count > 0);
    }
    for (const QString &key : std::as_const(m_keys))
        m_form->setValue(editorOf(key), key == u"id" ? m_draft.id() : m_draft.value(fieldOf(key)));
}

void SiteSection::listItems()
{
    QList<FormGrid::Option> items;
    for (int index = 0; index < m_draft.count(m_list.key); ++index) {
        const QString title = m_draft.value(itemPath(index) + u'.' + m_list.titleKey);
        items << FormGrid::Option{QString::number(index), title.isEmpty() ? tr("(new)") : title};
    }
    if (items.isEmpty())
        items << FormGrid::Option{"0", tr("(none)")};
    // The form would keep offering a chosen item that is gone.
    m_form->setValue(editorOf({}), {});
    row({}).setOptions(items);
    m_form->setValue(editorOf({}), QString::number(m_index));
}

void SiteSection::showItem(int index)
{
    m_index = index;
    load();
    emit edited(itemPath(m_index));
}

void SiteSection::takeEdit(const QString &editor)
{
    const QString key = editor.section(u'.', 1);
    const QString value = m_form->value(editor);
    if (key.isEmpty()) {
        showItem(value.toInt());
        return;
    }
    if (key == u"id")
        m_draft.setId(value);
    else
        m_draft.setValue(fieldOf(key), value);
    if (key == m_list.titleKey)
        listItems();
    emit edited(fieldOf(key));
}

bool SiteSection::showProblem(const std::optional<Failure> &problem)
{
    QList<FieldProblem> shown;
    for (const QString &key : std::as_const(m_keys)) {
        if (problem && problem->field == fieldOf(key))
            shown << FieldProblem{editorOf(key), problem->message};
    }
    m_form->showProblems(shown);
    return !shown.isEmpty();
}

bool SiteSection::reveal(const QString &field)
{
    if (isList() && field.startsWith(m_list.key + u'['))
        showItem(field.section(u'[', 1).section(u']', 0, 0).toInt());
    const auto found = std::ranges::find(m_keys, field, std::bind_front(&SiteSection::fieldOf, this));
    if (found != m_keys.end())
        m_form->bringIntoView(editorOf(*found));
    return found != m_keys.end();
}

} // namespace cloister
