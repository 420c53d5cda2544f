#include "widgets/parts/TimeChart.h"

#include "model/Text.h"
#include "widgets/parts/Controls.h"

#include <QAbstractAxis>
#include <QChart>
#include <QChartView>
#include <QDateTime>
#include <QDateTimeAxis>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QPainter>
#include <QSizePolicy>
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
    m_view->setMinimumSize(160, 90);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setLayout(makeColumn({m_view}));
    applyTheme();
    connect(&Theme::instance(), &Theme::changed, this, &TimeChart::applyTheme);
}

void TimeChart::setLines(const QList<Line> &lines, double ceiling)
{
    m_lines = lines;
    while (m_series.size() > lines.size()) {
        m_view->chart()->removeSeries(m_series.last());
        delete m_series.takeLast();
    }
    while (m_series.size() < lines.size()) {
        auto *series = new QLineSeries;
        m_view->chart()->addSeries(series);
        series->attachAxis(m_time);
        series->attachAxis(m_values);

        m_series << series;
    }

    double first = std::numeric_limits<double>::max();
    double last = 0;
    for (qsizetype i = 0; i < lines.size(); ++i) {
        for (const QPointF &point : lines[i].points) {
            first = std::min(first, point.x());
            last = std::max(last, point.x());
            ceiling = std::max(ceiling, point.y());
        }
        m_series[i]->setPen(Theme::seriesPen(lines[i].series));
        m_series[i]->replace(lines[i].points);
        m_series[i]->setPointsVisible(lines[i].points.size() == 1);
    }
    if (last == 0)
        first = last = static_cast<double>(QDateTime::currentMSecsSinceEpoch());
    constexpr double aMinute = 60'000;
    m_time->setFormat(last - first < 10 * aMinute ? u"HH:mm:ss"_s : u"HH:mm"_s);
    m_time->setRange(QDateTime::fromMSecsSinceEpoch(qint64(std::min(first, last - aMinute))),
                     QDateTime::fromMSecsSinceEpoch(qint64(last)));
    m_values->setRange(0, 2 * std::ceil(std::max(1.0, ceiling) / 2));
}

void TimeChart::applyTheme()
{
    const Colours &colours = Theme::colours();
    m_view->setBackgroundBrush(colours.surface);
    for (QAbstractAxis *axis : m_view->chart()->axes()) {
        axis->setLabelsColor(colours.muted);
        axis->setLabelsFont(font());
        axis->setLinePenColor(colours.border);
        axis->setGridLineColor(colours.grid);
        axis->setTruncateLabels(false);
    }
    for (qsizetype i = 0; i < m_series.size(); ++i)
        m_series[i]->setPen(Theme::seriesPen(m_lines[i].series));
}

} // namespace cloister
