#include "widgets/parts/SegmentedControl.h"

#include "widgets/parts/Controls.h"

#include <QAbstractButton>

namespace cloister {

SegmentedControl::SegmentedControl(const QStringList &values, const QStringList &texts, const char *role)
{
    setLayout(makeRow({}, 6));
    for (qsizetype i = 0; i < values.size(); ++i) {
        QPushButton *button = makeButton(texts[i], values[i], role);
        button->setCheckable(true);
        button->setChecked(i == 0);
        m_buttons.addButton(button);
        layout()->addWidget(button);
    }
    setFocusProxy(m_buttons.checkedButton());
    connect(&m_buttons, &QButtonGroup::buttonToggled, this, [this](QAbstractButton *button, bool checked) {
        if (!checked)
            return;
        setFocusProxy(button);
        emit valueChanged();
    });
}

QString SegmentedControl::value() const
{
    return m_buttons.checkedButton()->objectName();
}

void SegmentedControl::setValue(const QString &value)
{
    if (auto *button = value.isEmpty() ? nullptr : findChild<QPushButton *>(value))
        button->setChecked(true);
}

} // namespace cloister
