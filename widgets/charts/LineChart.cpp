#include "widgets/charts/LineChart.h"

#include "base/Text.h"
#include "widgets/theme/Theme.h"

#include <QDateTime>
#include <QMouseEvent>
#include <QPainter>

namespace cloister {

namespace {

QPen penOf(const LineChart::Line &line)
{
    return line.series ? Theme::seriesPen(*line.series) : QPen(Theme::colours().text, 1);
}

} // namespace

LineChart::LineChart(const QString &name)
{
    setAccessibleName(name);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(this, &LineChart::pointedAt, this, &LineChart::mark);
}

void LineChart::setPlot(const Plot &plot)
{
    m_plot = plot;
    QPolygonF all;
    for (const Line &line : plot.lines)
        all << line.points;
    for (const Band &band : plot.bands)
        all << band.lower << band.upper;
    const QRectF bounds = all.boundingRect();
    m_first = bounds.left();
    m_last = bounds.right();
    m_axis = plot.ceiling ? ValueAxis(0, std::max(*plot.ceiling, bounds.bottom()))
                          : ValueAxis(bounds.top(), bounds.bottom());
    update();
}

void LineChart::shareCursorWith(LineChart *other)
{
    for (const auto &[from, to] : {std::pair(this, other), std::pair(other, this)}) {
        connect(from, &LineChart::pointedAt, to, [from, to](std::optional<double> x) {
            to->mark(from->m_plot.counter == to->m_plot.counter ? x : std::nullopt);
        });
    }
}

QStringList LineChart::readings() const
{
    QStringList texts;
    for (const auto &[line, point] : markedPoints()) {
        if (texts.isEmpty())
            texts << placeText(point.x());
        texts << (line->name.isEmpty() ? figureText(point.y()) : u"%1: %2"_s.arg(line->name, figureText(point.y())));
    }
    return texts;
}

QSize LineChart::minimumSizeHint() const
{
    return {Theme::scaled(150), Theme::scaled(80)};
}

void LineChart::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (m_plot.lines.isEmpty()) {
        painter.setPen(Theme::colours().muted);
        painter.drawText(rect(), Qt::AlignCenter, tr("No readings"));
        return;
    }
    m_axis.paint(painter, plotArea());
    paintPlaces(painter);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::colours().selection);
    for (const Band &band : std::as_const(m_plot.bands))
        painter.drawPolygon(onScreen(band.upper + QList(band.lower.crbegin(), band.lower.crend())));
    for (const Line &line : std::as_const(m_plot.lines)) {
        const QPolygonF points = onScreen(line.points);
        painter.setPen(penOf(line));
        painter.setBrush(painter.pen().color());
        // The only reading so far holds for the whole width.
        if (points.size() == 1 && m_first == m_last)
            painter.drawLine(QPointF(plotArea().left(), points.first().y()), points.first());
        else if (points.size() == 1)
            painter.drawEllipse(points.first(), 1.5, 1.5);
        painter.drawPolyline(points);
    }
    paintCursor(painter);
}

void LineChart::mouseMoveEvent(QMouseEvent *event)
{
    const QRectF area = plotArea();
    emit pointedAt(m_first
                   + (m_last - m_first) * std::clamp((event->position().x() - area.left()) / area.width(), 0.0, 1.0));
}

void LineChart::leaveEvent(QEvent * /*event*/)
{
    emit pointedAt(std::nullopt);
}

void LineChart::mark(std::optional<double> x)
{
    if (std::exchange(m_marked, x) != x)
        update();
}

// Stretches that do not reach the marked place have no value there.
QList<LineChart::Reading> LineChart::markedPoints() const
{
    QList<Reading> found;
    if (!m_marked)
        return found;
    const double reach = (m_last - m_first) / 50;
    for (const Line &line : m_plot.lines) {
        if (!line.points.isEmpty() && *m_marked >= line.points.first().x() - reach
            && *m_marked <= line.points.last().x() + reach)
            found << Reading{&line, std::ranges::min(line.points, {},
                                                     [x = *m_marked](QPointF point) { return qAbs(point.x() - x); })};
    }
    return found;
}

QString LineChart::placeText(double x) const
{
    if (m_plot.counter)
        return u"%1 %2"_s.arg(*m_plot.counter, figureText(x >= 100 ? std::round(x) : x)).trimmed();
    constexpr double aMinute = 60'000;
    const QString format = m_last - m_first < 10 * aMinute ? u"HH:mm:ss"_s : u"HH:mm"_s;
    return QDateTime::fromMSecsSinceEpoch(qint64(x)).toString(
        m_last - m_first < 12 * 60 * aMinute ? format : "ddd "_L1 + format);
}

QPolygonF LineChart::onScreen(const QList<QPointF> &points) const
{
    const QRectF area = plotArea();
    QPolygonF placed;
    for (const QPointF &point : points) {
        const double share = m_last > m_first ? (point.x() - m_first) / (m_last - m_first) : 1;
        placed << QPointF(area.left() + area.width() * share, m_axis.yOf(point.y(), area));
    }
    return placed;
}

void LineChart::paintPlaces(QPainter &painter) const
{
    const QRectF area = plotArea();
    const QRectF strip(area.left(), area.bottom(), area.width(), height() - area.bottom());
    painter.setPen(Theme::colours().muted);
    painter.drawText(strip, Qt::AlignRight | Qt::AlignBottom, placeText(m_last));
    const double room = area.width() / fontMetrics().horizontalAdvance(placeText(m_last));
    if (m_last > m_first && room > 2.2)
        painter.drawText(strip, Qt::AlignLeft | Qt::AlignBottom, placeText(m_first));
    if (!m_plot.counter && m_last - m_first > 4000 && room > 5)
        painter.drawText(strip, Qt::AlignHCenter | Qt::AlignBottom, placeText((m_first + m_last) / 2));
}

void LineChart::paintCursor(QPainter &painter) const
{
    const QList<Reading> points = markedPoints();
    if (points.isEmpty())
        return;
    const Colours &colours = Theme::colours();
    const QRectF area = plotArea();
    const double x = onScreen({points.first().point}).constFirst().x();
    painter.setPen(colours.outline);
    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    painter.setPen(colours.surface);
    for (const auto &[line, point] : points) {
        painter.setBrush(penOf(*line).color());
        painter.drawEllipse(onScreen({point}).constFirst(), Theme::scaled(4), Theme::scaled(4));
    }

    const QString text = readings().mid(0, std::max(2, (height() - 8) / fontMetrics().height())).join(u'\n');
    QRectF box(QPointF(), fontMetrics().size(0, text) + QSize(12, 6));
    box.moveTopLeft({std::max(0.0, x < area.center().x() ? x + 10 : x - 10 - box.width()), 1});
    painter.setPen(colours.outline);
    painter.setBrush(colours.surface);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(colours.text);
    painter.drawText(box.adjusted(6, 3, 0, 0), text);
}

} // namespace cloister
