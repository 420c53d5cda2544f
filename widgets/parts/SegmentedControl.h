#pragma once

#include <QButtonGroup>
#include <QWidget>

namespace cloister {

// A few choices, all in view, of which one is pressed. Each button is named after its value.
class SegmentedControl : public QWidget
{
    Q_OBJECT
    Q_PROPERTY(QString value READ value WRITE setValue NOTIFY valueChanged USER true)

public:
    SegmentedControl(const QStringList &values, const QStringList &texts, const char *role = "");

    QString value() const;
    void setValue(const QString &value);

signals:
    void valueChanged();

private:
    QButtonGroup m_buttons;
};

} // namespace cloister
