#pragma once

#include "cluster/sites/SiteDraft.h"
#include "widgets/forms/FormGrid.h"

namespace cloister {

// Some fields of a site file, which it edits in place. It may show the items of one of the file's lists, one at a time.
class SiteSection : public QWidget
{
    Q_OBJECT

public:
    struct List
    {
        QString key;      // Such as "partitions"
        QString titleKey; // The field that an item goes by
        QString label;
    };

    SiteSection(SiteDraft &draft, const QString &introduction, List list = {});

    // `key` is the field's within an item, or else within the file. "id" is the file's name.
    void addText(const QString &key, const QString &label, const QString &placeholder = {}, const QString &hint = {});
    void addChoice(const QString &key, const QString &label, const QList<FormGrid::Option> &options);
    void addSwitch(const QString &key, const QString &text);
    FormRow &row(const QString &key) const;

    // Shows the draft as it is now.
    void load();
    // Whether the problem's field is one that it shows now.
    bool showProblem(const std::optional<Failure> &problem);
    // Whether that field is one of its own. If so, it has the focus.
    bool reveal(const QString &field);

signals:
    // Also when another item is chosen.
    void edited(const QString &field);

private:
    bool isList() const { return !m_list.key.isEmpty(); }
    QString editorOf(const QString &key) const;
    QString itemPath(int index) const;
    QString fieldOf(const QString &key) const;
    void addChooser();
    void listItems();
    void showItem(int index);
    void takeEdit(const QString &editor);

    SiteDraft &m_draft;
    List m_list;
    FormGrid *m_form;
    QPushButton *m_remove = nullptr;
    QStringList m_keys;
    int m_index = 0;
};

} // namespace cloister
