#pragma once

#include "model/Forms.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace cloister {

class GlossaryLabel;

// One field of a FormGrid: its label, an editor whose value is text, and under that a hint or what is wrong.
class FormRow : public QWidget
{
    Q_OBJECT

public:
    struct Option
    {
        QString value;
        QString text;

        bool operator==(const Option &) const = default;
    };

    FormRow(const QString &field, QWidget *editor);

    QWidget *editor() const { return m_editor; }
    void addBelow(QWidget *widget);

    QString value() const;
    bool isFilledIn() const { return !value().isEmpty() && value() != u"false"; }
    // These do not emit edited().
    void setValue(const QString &value);
    void setOptions(const QList<Option> &options);

    // Completes each word of the text by itself, and adds an arrow that lists them all.
    void setCompletions(const QStringList &words);
    void setLabel(const QString &label);
    void setPlaceholder(const QString &placeholder);
    // It appears with the next showProblem().
    void setHint(const QString &hint) { m_hint = hint; }

    QString note() const;
    // Null shows the hint.
    void showProblem(const FieldProblem *problem);

signals:
    void edited();
    void helpWanted();

protected:
    void showEvent(QShowEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void applyFix();

    QWidget *m_editor;
    GlossaryLabel *m_label;
    QLabel *m_note;
    QPushButton *m_fixButton;
    QVBoxLayout *m_column;
    std::optional<QString> m_fix;
    QString m_hint;
    QList<Option> m_options;
};

} // namespace cloister
