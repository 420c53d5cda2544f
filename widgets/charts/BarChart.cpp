#include "widgets/charts/BarChart.h"

#include "base/Lists.h"
#include "widgets/parts/Controls.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <QtMath>

namespace cloister {

BarChart::BarChart(const QString &name)
{
    setAccessibleName(name);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void BarChart::setItems(const QList<Item> &items)
{
    m_items = items;
    double highest = 0;
    for (const Item &item : items)
        highest = std::max(highest, item.value.value_or(0));
    m_axis = ValueAxis(0, highest);
    m_pointed = -1;
    setAccessibleDescription(transformed(items, &Item::description).join(u'\n'));
    update();
}

QSize BarChart::minimumSizeHint() const
{
    return {Theme::scaled(200), Theme::scaled(120)};
}

QRectF BarChart::slotOf(qsizetype index) const
{
    const QRectF plot = m_axis.plotIn(rect(), fontMetrics());
    const double pitch = plot.width() / double(m_items.size());
    return {plot.left() + double(index) * pitch, plot.top(), pitch, plot.height()};
}

void BarChart::paintEvent(QPaintEvent * /*event*/)
{
    const Colours &colours = Theme::colours();
    const QRectF plot = m_axis.plotIn(rect(), fontMetrics());
    QPainter painter(this);
    m_axis.paint(painter, plot);
    painter.setRenderHint(QPainter::Antialiasing);
    for (qsizetype index = 0; index < m_items.size(); ++index) {
        const Item &item = m_items.at(index);
        const QRectF slot = slotOf(index);
        if (item.value) {
            const double thickness = std::min<double>(slot.width() * 0.7, Theme::scaled(64));
            const double top = std::min(m_axis.yOf(*item.value, plot), plot.bottom() - 1);
            painter.setPen(Qt::NoPen);
            painter.setBrush(index == m_pointed ? colours.text : colours.accent);
            painter.drawRoundedRect(QRectF(slot.center().x() - thickness / 2, top, thickness, plot.bottom() - top), 2,
                                    2);
        }
        // Where the labels do not fit, only some bars get one.
        const int every =
            qCeil(Theme::characters(std::min(7, int(m_items.last().label.size()) + 2)) / std::max(1.0, slot.width()));
        if (index % every != 0)
            continue;
        QRectF strip(0, plot.bottom(), slot.width() * every, height() - plot.bottom());
        strip.moveLeft(slot.center().x() - strip.width() / 2);
        painter.setPen(colours.muted);
        painter.drawText(strip, Qt::AlignHCenter | Qt::AlignBottom,
                         fontMetrics().elidedText(item.label, Qt::ElideRight, int(strip.width())));
    }
}

void BarChart::mouseMoveEvent(QMouseEvent *event)
{
    m_pointed = -1;
    for (qsizetype index = 0; index < m_items.size(); ++index)
        m_pointed = slotOf(index).contains(event->position()) ? index : m_pointed;
    QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(m_items.value(m_pointed).description), this);
    update();
}

void BarChart::leaveEvent(QEvent * /*event*/)
{
    m_pointed = -1;
    update();
}

} // namespace cloister
