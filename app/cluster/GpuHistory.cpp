#include "cluster/GpuHistory.h"

namespace cloister {

namespace {

void thinOlderHalf(QList<Sample> &samples)
{
    const qsizetype half = samples.size() / 2;
    QList<Sample> kept;
    for (qsizetype i = 0; i < half; i += 2)
        kept << samples[i];
    samples = kept + samples.sliced(half);
}

} // namespace

void GpuHistory::add(const Readings &round)
{
    double sum = 0;
    int count = 0;
    for (const Sample &sample : round.samples) {
        auto device = std::ranges::find_if(m_devices, [&](const QList<Sample> &samples) {
            return samples.first().index == sample.index && samples.first().node == sample.node;
        });
        if (device == m_devices.end())
            device = m_devices.insert(device, QList<Sample>());
        if (device->size() >= capacity)
            thinOlderHalf(*device);
        device->append(sample);
        sum += sample.utilisation.value_or(0);
        count += sample.utilisation ? 1 : 0;
    }
    m_errors = round.errors;

    constexpr qsizetype roundsKept = 40;
    if (count > 0)
        m_recentUtilisation << sum / count;
    if (m_recentUtilisation.size() > roundsKept)
        m_recentUtilisation.removeFirst();
}

} // namespace cloister
