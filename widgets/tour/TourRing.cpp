#include "widgets/tour/TourRing.h"

#include "widgets/theme/Theme.h"

#include <QPainter>

namespace cloister {

namespace {
constexpr int ringReach = 5;
} // namespace

TourRing::TourRing(QWidget *parent)
    : QWidget(parent)
{
    setObjectName("tourRing");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void TourRing::surround(const QRect &target)
{
    const QRect outer = target.adjusted(-ringReach, -ringReach, ringReach, ringReach);
    if (!target.isEmpty() && outer != geometry()) {
        setGeometry(outer);
        // What changes inside it, such as a terminal, is then painted without it.
        setMask(QRegion(rect()) - rect().adjusted(2 * ringReach, 2 * ringReach, -2 * ringReach, -2 * ringReach));
        raise();
    }
    if (isHidden() != target.isEmpty())
        setHidden(target.isEmpty());
}

void TourRing::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF line = QRectF(rect()).adjusted(3, 3, -3, -3);
    QColor colour = Theme::colours().lesson;
    for (const auto &[width, opacity] : {std::pair(6.0, 0.2F), std::pair(2.5, 1.0F)}) {
        colour.setAlphaF(opacity);
        painter.setPen(QPen(colour, width));
        painter.drawRoundedRect(line, 8, 8);
    }
}

} // namespace cloister
