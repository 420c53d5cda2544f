#pragma once

#include <QWidget>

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
        qsizetype series = 0;
        QList<QPointF> points;
    };

    // The y axis runs from 0 to at least `ceiling`.
    void setLines(const QList<Line> &lines, double ceiling);

private:
    void applyTheme();

    QChartView *m_view;
    QDateTimeAxis *m_time;
    QValueAxis *m_values;
    QList<QLineSeries *> m_series;
    QList<Line> m_lines;
};

} // namespace cloister
