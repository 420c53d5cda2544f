#include "widgets/window/PresentationMode.h"

#include "widgets/theme/Theme.h"

#include <QEvent>
#include <QWidget>

#include <cmath>

namespace cloister {

PresentationMode::PresentationMode(QWidget &window)
    : QObject(&window)
    , m_window(window)
{
    // Restyling every widget is too slow to keep up with a dragged edge.
    m_afterResizing.setSingleShot(true);
    m_afterResizing.setInterval(std::chrono::milliseconds(200));
    m_afterResizing.callOnTimeout(this, &PresentationMode::apply);
    window.installEventFilter(this);
}

void PresentationMode::setOn(bool isOn)
{
    m_isOn = isOn;
    apply();
}

double PresentationMode::zoomFor(QSize window)
{
    // The pages are still whole in this much room.
    constexpr QSizeF leastRoom(1024, 540);
    constexpr double step = 0.25;
    const double fitting = std::min(window.width() / leastRoom.width(), window.height() / leastRoom.height());
    return std::clamp(std::floor(fitting / step) * step, 1 + step, 3.0);
}

bool PresentationMode::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (m_isOn && event->type() == QEvent::Resize)
        m_afterResizing.start();
    return false;
}

void PresentationMode::apply() const
{
    Theme::instance().setZoom(m_isOn ? zoomFor(m_window.size()) : 1);
}

} // namespace cloister
