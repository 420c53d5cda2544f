#include "widgets/charts/ValueAxis.h"

#include "widgets/theme/Theme.h"

#include <QLocale>
#include <QPainter>

#include <cmath>

namespace cloister {

ValueAxis::ValueAxis(double lowest, double highest)
{
    constexpr double largest = 1e300;
    lowest = std::clamp(lowest, -largest, largest);
    highest = std::clamp(highest, -largest, largest);
    if (highest - lowest <= 1e-9 * std::abs(highest))
        highest = lowest + std::max(1.0, std::abs(lowest));
    const double rough = (highest - lowest) / 4;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {10.0, 8.0, 5.0, 2.5, 2.0, 1.0})
        m_step = factor * power >= rough ? factor * power : m_step;
    m_lowest = std::floor(lowest / m_step) * m_step;
    m_highest = std::ceil(highest / m_step) * m_step;
}

QList<double> ValueAxis::ticks() const
{
    QList<double> values;
    for (int step = 0; step <= qRound((m_highest - m_lowest) / m_step); ++step)
        values << m_lowest + step * m_step;
    return values;
}

QRectF ValueAxis::plotIn(const QRect &area, const QFontMetrics &metrics) const
{
    int labels = metrics.horizontalAdvance(QStringLiteral("100"));
    for (const double value : ticks())
        labels = std::max(labels, metrics.horizontalAdvance(figureText(value)));
    return QRectF(area).adjusted(labels + Theme::scaled(8), metrics.height() / 2.0, -2,
                                 -metrics.height() - Theme::scaled(4));
}

void ValueAxis::paint(QPainter &painter, const QRectF &plot) const
{
    const QList<double> values = ticks();
    const double line = painter.fontMetrics().height();
    const bool isCramped = plot.height() / double(values.size() - 1) < line;
    for (const double value : values) {
        const int y = qRound(yOf(value, plot));
        painter.fillRect(QRect(qRound(plot.left()), y, qRound(plot.width()), 1),
                         value == m_lowest ? Theme::colours().border : Theme::colours().grid);
        painter.setPen(Theme::colours().muted);
        if (!isCramped || value == values.first() || value == values.last())
            painter.drawText(QRectF(0, y - line / 2, plot.left() - Theme::scaled(6), line),
                             Qt::AlignRight | Qt::AlignVCenter, figureText(value));
    }
}

QString figureText(double value)
{
    const bool isWhole = std::abs(value) >= 1000 && std::abs(value) < 1e9;
    return isWhole ? QLocale().toString(qRound64(value)) : QLocale().toString(value, 'g', 4);
}

} // namespace cloister
