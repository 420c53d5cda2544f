#include "widgets/parts/Gauges.h"

#include "base/Text.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/SortFilterModel.h"

#include <QPainter>

#include <utility>

namespace cloister {

namespace {

void paintBar(QPainter &painter, const QRectF &track, double fraction, const QColor &colour)
{
    const double radius = track.height() / 2;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::colours().border);
    painter.drawRoundedRect(track, radius, radius);
    painter.setBrush(colour);
    painter.drawRoundedRect(
        QRectF(track.topLeft(), QSizeF(track.width() * std::clamp(fraction, 0.0, 1.0), track.height())), radius,
        radius);
}

void paintSparkline(QPainter &painter, const QRectF &area, QList<double> percentages)
{
    if (percentages.size() == 1)
        percentages << percentages.first();
    QPolygonF line;
    for (const double value : std::as_const(percentages)) {
        line << QPointF(area.left() + area.width() * double(line.size()) / double(percentages.size() - 1),
                        area.bottom() - area.height() * std::clamp(value, 0.0, 100.0) / 100);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::colours().accentTint);
    painter.drawPolygon(QPolygonF(line) << area.bottomRight() << area.bottomLeft());
    painter.setPen(QPen(Theme::colours().accent, 1.5));
    painter.drawPolyline(line);
}

bool isSparkline(const QVariant &gauge)
{
    return gauge.metaType() == QMetaType::fromType<QList<double>>();
}

int sparklineRoom()
{
    return Theme::scaled(56) + Theme::characters(7);
}

} // namespace

Bar::Bar(Shows shows)
    : m_shows(shows)
{
    followZoom(this, [this] { setFixedHeight(Theme::scaled(6)); });
    setMinimumWidth(40);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void Bar::setFraction(std::optional<double> fraction, bool alarming)
{
    if (fraction == m_fraction && alarming == m_alarming)
        return;
    m_fraction = fraction;
    m_alarming = alarming;
    update();
}

void Bar::paintEvent(QPaintEvent * /*event*/)
{
    const Colours &colours = Theme::colours();
    QPainter painter(this);
    if (!m_fraction) {
        painter.setPen(QPen(colours.outline, 1, Qt::DashLine));
        painter.drawLine(0, height() / 2, width(), height() / 2);
        return;
    }
    const QColor usual = m_shows == Shows::Free ? colours.good : colours.accent;
    const QColor alarm = m_fraction >= 1 ? colours.danger : colours.warning;
    paintBar(painter, rect(), *m_fraction, m_alarming ? alarm : usual);
}

Sparkline::Sparkline()
{
    followZoom(this, [this] { setFixedSize(Theme::scaled(72), Theme::scaled(20)); });
}

void Sparkline::setValues(const QList<double> &values)
{
    if (std::exchange(m_values, values) != values)
        update();
}

void Sparkline::paintEvent(QPaintEvent * /*event*/)
{
    if (m_values.isEmpty())
        return;
    QPainter painter(this);
    paintSparkline(painter, QRectF(rect()).adjusted(1, 2, -1, -2), m_values);
}

void GaugeDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    const QVariant gauge = index.data(GaugeRole);
    if (!gauge.isValid())
        return;
    const QRectF cell =
        QRectF(option.rect).adjusted(Theme::scaled(9), Theme::scaled(7), -Theme::scaled(6), -Theme::scaled(7));
    const int textWidth = option.fontMetrics.horizontalAdvance(index.data().toString());
    const auto percentages = gauge.value<QList<double>>();
    painter->save();
    if (!isSparkline(gauge)) {
        constexpr double nearlyOver = 0.9;
        const QRectF track(cell.left(), cell.bottom() + 1, std::min<double>(cell.width(), Theme::scaled(160)),
                           Theme::scaled(3));
        paintBar(*painter, track, gauge.toDouble(),
                 gauge.toDouble() >= nearlyOver ? Theme::colours().warning : Theme::colours().accent);
    } else if (!percentages.isEmpty() && cell.width() >= textWidth + sparklineRoom()) {
        paintSparkline(*painter, {cell.right() - sparklineRoom(), cell.top(), double(Theme::scaled(56)), cell.height()},
                       percentages);
        painter->setPen(Theme::colours().muted);
        painter->drawText(option.rect.adjusted(0, 0, -Theme::scaled(6), 0), Qt::AlignRight | Qt::AlignVCenter,
                          Tr::tr("%1 %").arg(qRound(percentages.last())));
    }
    painter->restore();
}

QSize GaugeDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const int more = isSparkline(index.data(GaugeRole)) ? sparklineRoom() + Theme::scaled(8) : 0;
    return QStyledItemDelegate::sizeHint(option, index) + QSize(more, 0);
}

} // namespace cloister
