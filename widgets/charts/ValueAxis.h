#pragma once

#include <QFontMetrics>
#include <QList>
#include <QRectF>

class QPainter;

namespace cloister {

// A chart's vertical scale, from one round number to another.
class ValueAxis
{
public:
    ValueAxis() = default;
    ValueAxis(double lowest, double highest);

    // What is left of `area` beside the labels, and above a line of text.
    QRectF plotIn(const QRect &area, const QFontMetrics &metrics) const;
    double yOf(double value, const QRectF &plot) const
    {
        return plot.bottom() - plot.height() * (value - m_lowest) / (m_highest - m_lowest);
    }
    void paint(QPainter &painter, const QRectF &plot) const;

private:
    QList<double> ticks() const;

    double m_lowest = 0;
    double m_highest = 1;
    double m_step = 1;
};

// With about four digits.
QString figureText(double value);

} // namespace cloister
