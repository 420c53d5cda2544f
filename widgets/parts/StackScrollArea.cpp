#include "widgets/parts/StackScrollArea.h"

#include "widgets/parts/Controls.h"

#include <QScrollBar>
#include <QStackedWidget>

namespace cloister {

StackScrollArea::StackScrollArea(QStackedWidget *stack)
    : m_stack(stack)
{
    setObjectName("overflow");
    setRole(stack, "bare");
    setWidget(stack);
    setFocusPolicy(Qt::NoFocus);
    connect(stack, &QStackedWidget::currentChanged, this, [this] {
        QCoreApplication::postEvent(this, new QEvent(QEvent::LayoutRequest));
        ensureVisible(0, 0);
    });
}

bool StackScrollArea::event(QEvent *event)
{
    const bool isHandled = QScrollArea::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest || event->type() == QEvent::Show)
        fit();
    return isHandled;
}

void StackScrollArea::fit()
{
    if (!widget())
        return;
    const QSize least = m_stack->currentWidget() ? m_stack->currentWidget()->minimumSizeHint() : QSize();
    const QSize whole = maximumViewportSize();
    const QSize beside =
        whole - QSize(verticalScrollBar()->sizeHint().width(), horizontalScrollBar()->sizeHint().height());
    const bool isTooWide = least.width() > (least.height() > whole.height() ? beside : whole).width();
    const bool isTooTall = least.height() > (isTooWide ? beside : whole).height();
    m_stack->resize(least.expandedTo({(isTooTall ? beside : whole).width(), (isTooWide ? beside : whole).height()}));
}

} // namespace cloister
