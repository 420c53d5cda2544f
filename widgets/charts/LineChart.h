#pragma once

#include "widgets/charts/ValueAxis.h"

#include <QWidget>

namespace cloister {

// Lines over time, or over a count such as the step. It shows their values under the pointer.
class LineChart : public QWidget
{
    Q_OBJECT

public:
    // An unbroken stretch of one series, from left to right.
    struct Line
    {
        std::optional<qsizetype> series; // None for a mean
        QList<QPointF> points;
        QString name;
    };
    // A shaded stretch, behind the lines.
    struct Band
    {
        QList<QPointF> lower;
        QList<QPointF> upper;
    };
    struct Plot
    {
        QList<Line> lines;
        QList<Band> bands;
        std::optional<double> ceiling; // With one, the scale runs from 0 to at least that. Otherwise it fits the values
        std::optional<QString> counter; // What x counts. With none, x is milliseconds since the epoch
    };

    explicit LineChart(const QString &name);

    void setPlot(const Plot &plot);
    const Plot &plot() const { return m_plot; }
    // Pointing at either marks the same place in both, if they have the same kind of x.
    void shareCursorWith(LineChart *other);
    // The place that is marked, and each line's value there. Empty if none is.
    QStringList readings() const;

    QSize minimumSizeHint() const override;

signals:
    void pointedAt(std::optional<double> x);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    struct Reading
    {
        const Line *line = nullptr;
        QPointF point;
    };

    void mark(std::optional<double> x);
    QList<Reading> markedPoints() const;
    QString placeText(double x) const;
    QRectF plotArea() const { return m_axis.plotIn(rect(), fontMetrics()); }
    QPolygonF onScreen(const QList<QPointF> &points) const;
    void paintPlaces(QPainter &painter) const;
    void paintCursor(QPainter &painter) const;

    Plot m_plot;
    ValueAxis m_axis;
    double m_first = 0;
    double m_last = 0;
    std::optional<double> m_marked;
};

} // namespace cloister
