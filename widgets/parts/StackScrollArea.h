#pragma once

#include <QScrollArea>

class QStackedWidget;

namespace cloister {

// Gives a stack all of its room, and scrolls only while the widget in view cannot be made to fit. A resizable
// QScrollArea would go by the largest widget of the stack, and by its preferred height if any label in it wraps.
class StackScrollArea : public QScrollArea
{
    Q_OBJECT

public:
    explicit StackScrollArea(QStackedWidget *stack);

protected:
    bool event(QEvent *event) override;

private:
    void fit();

    QStackedWidget *m_stack;
};

} // namespace cloister
