#include "widgets/parts/TimeChart.h"

#include "base/Text.h"
#include "widgets/parts/Controls.h"

#include <QAbstractAxis>
#include <QAreaSeries>
#include <QChartView>
#include <QDateTime>
#include <QDateTimeAxis>
#include <QGraphicsLayout>
#include <QGuiApplication>
#include <QLineSeries>
#include <QPainter>
#include <QValueAxis>

#include <cmath>

namespace cloister {

TimeChart::TimeChart(const QString &name)
    : m_view(new QChartView)
    , m_time(new QDateTimeAxis)
    , m_values(new QValueAxis)
{
    setAccessibleName(name);
    QChart *chart = m_view->chart();
    chart->legend()->hide();
    chart->setMargins({0, 4, 0, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->setBackgroundVisible(false);
    chart->addAxis(m_time, Qt::AlignBottom);
    chart->addAxis(m_values, Qt::AlignLeft);
    m_time->setTickCount(3);
    m_time->setGridLineVisible(false);
    m_values->setTickCount(3);
    m_values->setLabelFormat("%.0f");
    m_values->setLineVisible(false);
    m_view->setRenderHint(QPainter::Antialiasing);
    m_view->setFocusPolicy(Qt::NoFocus);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setLayout(makeColumn({m_view}));
    applyTheme();
    connect(&Theme::instance(), &Theme::changed, this, &TimeChart::applyTheme);
}

void TimeChart::setSeriesCounts(qsizetype lines, qsizetype bands)
{
    QChart *chart = m_view->chart();
    const auto add = [this, chart](QAbstractSeries *series) {
        chart->addSeries(series);
        series->attachAxis(m_time);
        series->attachAxis(m_values);
    };
    const auto trim = [chart](auto &list, qsizetype count) {
        while (list.size() > count) {
            chart->removeSeries(list.last());
            delete list.takeLast();
        }
    };
    // Series are drawn in the order in which they were added.
    trim(m_series, m_areas.size() < bands ? 0 : lines);
    trim(m_areas, bands);
    while (m_areas.size() < bands) {
        auto *area = new QAreaSeries;
        area->setUpperSeries(new QLineSeries(area));
        area->setLowerSeries(new QLineSeries(area));
        add(m_areas.emplace_back(area));
    }
    while (m_series.size() < lines)
        add(m_series.emplace_back(new QLineSeries));
}

void TimeChart::plot(const QList<Line> &lines, const QList<Band> &bands, double ceiling)
{
    m_lines = lines;
    setSeriesCounts(lines.size(), bands.size());
    applyPens();

    double first = std::numeric_limits<double>::max();
    double last = 0;
    const auto fill = [&](QLineSeries *series, const QList<QPointF> &points) {
        for (const QPointF &point : points) {
            first = std::min(first, point.x());
            last = std::max(last, point.x());
            ceiling = std::max(ceiling, point.y());
        }
        series->replace(points);
    };
    for (qsizetype i = 0; i < bands.size(); ++i) {
        fill(m_areas[i]->lowerSeries(), bands[i].lower);
        fill(m_areas[i]->upperSeries(), bands[i].upper);
    }
    for (qsizetype i = 0; i < lines.size(); ++i) {
        fill(m_series[i], lines[i].points);
        m_series[i]->setPointsVisible(lines[i].points.size() == 1);
    }
    if (last == 0)
        first = last = static_cast<double>(QDateTime::currentMSecsSinceEpoch());
    constexpr double aMinute = 60'000;
    const QString format = last - first < 10 * aMinute ? u"HH:mm:ss"_s : u"HH:mm"_s;
    m_time->setFormat(last - first < 12 * 60 * aMinute ? format : "ddd "_L1 + format);
    m_time->setRange(QDateTime::fromMSecsSinceEpoch(qint64(std::min(first, last - aMinute))),
                     QDateTime::fromMSecsSinceEpoch(qint64(last)));
    m_values->setRange(0, 2 * std::ceil(std::max(1.0, ceiling) / 2));
}

void TimeChart::applyTheme()
{
    const Colours &colours = Theme::colours();
    m_view->setMinimumSize(Theme::scaled(160), Theme::scaled(70));
    m_view->setBackgroundBrush(colours.surface);
    for (QAbstractAxis *axis : m_view->chart()->axes()) {
        axis->setLabelsColor(colours.muted);
        axis->setLabelsFont(QGuiApplication::font());
        axis->setLinePenColor(colours.border);
        axis->setGridLineColor(colours.grid);
        axis->setTruncateLabels(false);
    }
    applyPens();
}

void TimeChart::applyPens()
{
    for (QAreaSeries *area : std::as_const(m_areas)) {
        area->setPen(QPen(Qt::NoPen));
        area->setBrush(Theme::colours().selection);
    }
    for (qsizetype i = 0; i < m_series.size(); ++i) {
        const std::optional<qsizetype> series = m_lines[i].series;
        m_series[i]->setPen(series ? Theme::seriesPen(*series) : QPen(Theme::colours().text, 1));
    }
}

} // namespace cloister
