#include "widgets/parts/Sight.h"

#include <QEvent>
#include <QWidget>
#include <QWindow>

#include <utility>

namespace cloister {

Sight::Sight(QWidget &widget)
    : m_widget(widget)
{
    widget.installEventFilter(this);
}

bool Sight::eventFilter(QObject *watched, QEvent *event)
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
