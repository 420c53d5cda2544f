#pragma once

#include "model/GpuHistory.h"

#include <QPointF>

namespace cloister {

// One measure of a history, cut down to about as many points as a chart has room for. x is ms since the epoch.
class GpuTraces
{
public:
    using Measure = std::optional<double> (*)(const Sample &);
    using Line = QList<QPointF>;

    // Of all devices, over one unbroken stretch.
    struct Spread
    {
        Line lowest;
        Line mean;
        Line highest;
    };

    static constexpr qsizetype mostPoints = 200;

    // One for each measure. With `span`, only so much of the history's end.
    static QList<GpuTraces> of(const GpuHistory &history, const QList<Measure> &measures,
                               std::optional<Seconds> span = {});

    // Its unbroken stretches.
    QList<Line> lines(qsizetype device) const;
    QList<Spread> spreads() const;

private:
    // The mean of one device's readings in one span of time.
    struct Slot
    {
        QPointF sum;
        int count = 0;
        bool followsGap = false;

        QPointF point() const { return sum / count; }
    };

    QList<QList<Slot>> m_devices;
};

} // namespace cloister
