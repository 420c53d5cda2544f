#pragma once

#include "widgets/forms/FormRow.h"

class QPushButton;
class QVBoxLayout;

namespace cloister {

// A wizard's fields, by name. Under each is a hint, or what is wrong with it.
class FormGrid : public QWidget
{
    Q_OBJECT

public:
    using Option = FormRow::Option;

    FormGrid();

    // Each is shown as it is.
    static QList<Option> plainOptions(const QStringList &values);

    void addText(const QString &field, const QString &label, const QString &placeholder = {});
    void addLines(const QString &field, const QString &label, const QString &placeholder = {}, int lines = 4);
    void addNumber(const QString &field, const QString &label, int minimum, int maximum);
    void addChoice(const QString &field, const QString &label);
    void addEditableChoice(const QString &field, const QString &label, const QString &placeholder = {});

    void addSwitch(const QString &field, const QString &text);
    void addSegments(const QString &field, const QString &label, const QStringList &values, const QStringList &texts);
    // In line with the fields, under the last.
    void addBelow(QWidget *widget);
    // The fields that follow are hidden until they are asked for, or one of them has a problem. A note beside
    // the button names those that are filled in.
    void addFold(const QString &title);
    void unfoldIfUsed();
    void bringIntoView(const QString &field) const;

    FormRow &row(const QString &field) const;
    QString value(const QString &field) const;
    // As if the user had.
    void enter(const QString &field, const QString &value);

    // It does not emit edited().
    void setValue(const QString &field, const QString &value) const;

    void showProblems(const QList<FieldProblem> &problems);

signals:
    void edited(const QString &field);
    // The user took up a problem's offer, and a new value alone will not do.
    void helpWanted(const QString &field);

private:
    QStringList usedFoldedLabels() const;
    FormRow *addRow(const QString &field, const QString &label, QWidget *editor);

    QVBoxLayout *m_column;
    QPushButton *m_fold = nullptr;
    QLabel *m_foldNote = nullptr;
    QWidget *m_folded = nullptr;
    QMap<QString, FormRow *> m_rows;
    FormRow *m_lastRow = nullptr;
};

} // namespace cloister
