#include "widgets/parts/VisibilityWatch.h"

#include <QEvent>
#include <QWidget>
#include <QWindow>

#include <utility>

namespace cloister {

VisibilityWatch::VisibilityWatch(QWidget &widget)
    : m_widget(widget)
{
    widget.installEventFilter(this);
}

bool VisibilityWatch::eventFilter(QObject *watched, QEvent *event)
{
    const QEvent::Type type = event->type();
    if (watched == &m_widget && (type == QEvent::Show || type == QEvent::Hide))
        m_isShown = type == QEvent::Show;
    else if (type != QEvent::Expose)
        return false;

    QWindow *window = m_widget.window()->windowHandle();
    if (window && type == QEvent::Show)
        window->installEventFilter(this);
    const bool isSeen = m_isShown && window && window->isExposed() && !m_widget.window()->isMinimized();
    if (std::exchange(m_isSeen, isSeen) != isSeen)
        emit changed(isSeen);
    return false;
}

} // namespace cloister
