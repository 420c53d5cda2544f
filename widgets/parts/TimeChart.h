#pragma once

#include <QWidget>

class QAreaSeries;
class QChartView;
class QDateTimeAxis;
class QLineSeries;
class QValueAxis;

namespace cloister {

// Lines over time. This is the only user of QtCharts, which is deprecated from Qt 6.10.
class TimeChart : public QWidget
{
    Q_OBJECT

public:
    explicit TimeChart(const QString &name);

    // An unbroken stretch of one series. x is milliseconds since the epoch.
    struct Line
    {
        std::optional<qsizetype> series; // None for a mean
        QList<QPointF> points;
    };

    // A shaded stretch, behind the lines.
    struct Band
    {
        QList<QPointF> lower;
        QList<QPointF> upper;
    };

    // The y axis runs from 0 to at least `ceiling`.
    void plot(const QList<Line> &lines, const QList<Band> &bands, double ceiling);

private:
    void setSeriesCounts(qsizetype lines, qsizetype bands);
    void applyTheme();
    void applyPens();

    QChartView *m_view;
    QDateTimeAxis *m_time;
    QValueAxis *m_values;
    QList<QLineSeries *> m_series;
    QList<QAreaSeries *> m_areas;
    QList<Line> m_lines;
};

} // namespace cloister
