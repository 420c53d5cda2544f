#include "cluster/gpus/GpuTraces.h"

#include <limits>
#include <utility>

namespace cloister {

QList<GpuTraces> GpuTraces::of(const GpuHistory &history, const QList<Measure> &measures, std::optional<Seconds> span)
{
    qint64 first = std::numeric_limits<qint64>::max();
    qint64 last = 0;
    for (const QList<Sample> &samples : history.devices()) {
        first = std::min(first, samples.first().time.toMSecsSinceEpoch());
        last = std::max(last, samples.last().time.toMSecsSinceEpoch());
    }
    if (span)
        first = std::max(first, last - 1000 * span->count());
    const qint64 width = GpuHistory::spanWidth(last - first, mostPoints);

    QList<GpuTraces> traces(measures.size());
    for (const QList<Sample> &samples : history.devices()) {
        QList<Slot *> rows;
        for (GpuTraces &trace : traces)
            rows << trace.m_devices.emplace_back(mostPoints).data();
        for (const Sample &sample : samples) {
            const qint64 time = sample.time.toMSecsSinceEpoch();
            if (span && time < first)
                continue;
            // The clock may have been set back.
            const qint64 place = std::clamp<qint64>(time / width - first / width, 0, mostPoints - 1);
            for (qsizetype i = 0; i < measures.size(); ++i) {
                Slot &slot = rows.at(i)[place];
                slot.followsGap |= sample.followsGap;
                if (const auto value = measures[i](sample)) {
                    slot.sum += QPointF(double(time), *value);
                    ++slot.count;
                }
            }
        }
    }
    return traces;
}

QList<GpuTraces::Line> GpuTraces::lines(qsizetype device) const
{
    QList<Line> lines;
    bool isBroken = true;
    for (const Slot &slot : m_devices[device]) {
        isBroken |= slot.followsGap;
        if (slot.count == 0)
            continue;
        if (std::exchange(isBroken, false))
            lines.emplace_back();
        lines.last() << slot.point();
    }
    return lines;
}

QList<GpuTraces::Spread> GpuTraces::spreads() const
{
    QList<Spread> spreads;
    bool isBroken = true;
    for (qsizetype place = 0; place < mostPoints; ++place) {
        Slot all;
        double lowest = std::numeric_limits<double>::max();
        double highest = std::numeric_limits<double>::lowest();
        for (const QList<Slot> &device : m_devices) {
            const Slot &slot = device[place];
            isBroken |= slot.followsGap;
            if (slot.count == 0)
                continue;
            all.sum += slot.point();
            ++all.count;
            lowest = std::min(lowest, slot.point().y());
            highest = std::max(highest, slot.point().y());
        }
        if (all.count == 0)
            continue;
        if (std::exchange(isBroken, false))
            spreads.emplace_back();
        spreads.last().lowest << QPointF(all.point().x(), lowest);
        spreads.last().mean << all.point();
        spreads.last().highest << QPointF(all.point().x(), highest);
    }
    return spreads;
}

} // namespace cloister
