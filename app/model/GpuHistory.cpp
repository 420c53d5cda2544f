#include "model/GpuHistory.h"

#include "base/Csv.h"

#include <bit>
#include <utility>

namespace cloister {

namespace {

bool isIdle(const Sample &sample)
{
    return sample.utilisation && *sample.utilisation < 1;
}

// One reading stays of each span of time, so the first hours keep as much detail as later ones. It is a busy one if
// there is any, so that thinning never makes a GPU look idle.
void thinOlderHalf(QList<Sample> &samples)
{
    const qsizetype half = samples.size() / 2;
    const auto timeOf = [](const Sample &sample) { return sample.time.toMSecsSinceEpoch(); };
    const auto [first, last] = std::ranges::minmax_element(samples.begin(), samples.begin() + half, {}, timeOf);
    const qint64 width = GpuHistory::spanWidth(timeOf(*last) - timeOf(*first), GpuHistory::capacity / 4);
    qsizetype kept = 1; // The first says when the watching began
    bool droppedGap = false;
    for (qsizetype i = 1; i < half; ++i) {
        Sample sample = std::move(samples[i]);
        sample.followsGap |= std::exchange(droppedGap, false);
        Sample &previous = samples[kept - 1];
        // A clock that was set back must not start new spans, or the list could stay full.
        if (kept == 1 || timeOf(sample) / width > timeOf(previous) / width) {
            samples[kept++] = std::move(sample);
        } else if (isIdle(previous) && !isIdle(sample)) {
            sample.followsGap |= previous.followsGap;
            previous = std::move(sample);
        } else {
            droppedGap = sample.followsGap;
        }
    }
    samples[half].followsGap |= droppedGap;
    samples.erase(samples.cbegin() + kept, samples.cbegin() + half);
}

// Each reading comes with its own copies, which would take more room than its figures.
void shareTexts(Sample &sample, const Sample &earlier)
{
    for (QString Sample::*text : {&Sample::node, &Sample::uuid, &Sample::model, &Sample::vendor}) {
        if (sample.*text == earlier.*text)
            sample.*text = earlier.*text;
    }
}

template<typename T>
QString csvNumber(const std::optional<T> &value)
{
    return value ? QString::number(*value) : QString();
}

} // namespace

qint64 GpuHistory::spanWidth(qint64 duration, qsizetype count)
{
    return qint64(std::bit_ceil(quint64(std::max<qint64>(0, duration) / (count - 1) + 1)));
}

void GpuHistory::add(const Readings &round, Seconds enforcedPause, int clockSpeed)
{
    double sum = 0;
    int count = 0;
    for (Sample sample : round.samples) {
        QList<Sample> &samples = samplesOf(sample);
        const qsizetype device = &samples - m_devices.constData();
        sample.followsGap = !samples.isEmpty() && sample.time > samples.last().time + enforcedPause + longestPause;
        if (!isIdle(sample))
            m_idleTimes.remove(device);
        else if (sample.followsGap || !m_idleTimes.contains(device))
            m_idleTimes.insert(device, 0ms);
        else
            m_idleTimes[device] += (sample.time - samples.last().time) * clockSpeed;
        if (samples.size() >= capacity)
            thinOlderHalf(samples);
        if (!samples.isEmpty()) {
            samples.last().processes.reset(); // Only the latest list is shown
            shareTexts(sample, samples.last());
        }
        samples << sample;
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

void GpuHistory::restore(const QList<QList<Sample>> &earlier)
{
    for (const QList<Sample> &recorded : earlier) {
        QList<Sample> &samples = samplesOf(recorded.first());
        if (!samples.isEmpty())
            samples.first().followsGap = samples.first().time > recorded.last().time + longestPause;
        samples = recorded + samples;
        // Every reading's time is read for every chart, and a local one costs a look-up of the time zone.
        for (Sample &sample : samples)
            sample.time = sample.time.toUTC();
    }
}

QList<Seconds> GpuHistory::idleTimes() const
{
    QList<Seconds> times;
    for (qsizetype device = 0; device < m_devices.size(); ++device)
        times << std::chrono::duration_cast<Seconds>(m_idleTimes.value(device, 0ms));
    return times;
}

Seconds GpuHistory::watchedTime() const
{
    Seconds watched = 0s;
    const QList<Sample> samples = m_devices.value(0);
    for (qsizetype i = 1; i < samples.size(); ++i)
        watched += samples[i].followsGap ? 0s : Seconds(samples[i - 1].time.secsTo(samples[i].time));
    return watched;
}

int GpuHistory::everBusyCount() const
{
    return int(std::ranges::count_if(
        m_devices, [](const QList<Sample> &samples) { return !std::ranges::all_of(samples, isIdle); }));
}

std::optional<GpuHistory::Laggard> GpuHistory::laggard() const
{
    constexpr int fewestReadings = 3;
    QList<Laggard> all;
    for (const QList<Sample> &samples : m_devices) {
        double sum = 0;
        int count = 0;
        for (auto each = samples.crbegin(); each != samples.crend() && each->time + 130s >= samples.last().time;
             ++each) {
            sum += each->utilisation.value_or(0);
            count += each->utilisation ? 1 : 0;
        }
        if (count >= fewestReadings)
            all << Laggard{samples.last(), sum / count};
    }
    if (all.size() < 2)
        return std::nullopt;
    std::ranges::sort(all, {}, &Laggard::utilisation);
    Laggard slowest = all.first();
    // Where most are idle, the one that works is the measure.
    slowest.usual = all[all.size() / 2].utilisation < 1 ? all.last().utilisation : all[all.size() / 2].utilisation;
    constexpr double busy = 40;
    return slowest.usual >= busy && slowest.utilisation < 0.6 * slowest.usual ? std::optional(slowest) : std::nullopt;
}

std::optional<double> GpuHistory::meanUtilisation() const
{
    double sum = 0;
    qint64 count = 0;
    for (const QList<Sample> &samples : m_devices) {
        for (const Sample &sample : samples) {
            sum += sample.utilisation.value_or(0);
            count += sample.utilisation ? 1 : 0;
        }
    }
    return count > 0 ? std::optional(sum / double(count)) : std::nullopt;
}

QByteArray GpuHistory::csv() const
{
    QList<QStringList> rows{{"time", "node", "index", "model", "utilisation_percent", "memory_used_bytes",
                             "power_watts", "temperature_celsius"}};
    for (const QList<Sample> &samples : m_devices) {
        for (const Sample &sample : samples)
            rows << QStringList{sample.time.toUTC().toString(Qt::ISODate),
                                sample.node,
                                QString::number(sample.index),
                                sample.model,
                                csvNumber(sample.utilisation),
                                csvNumber(sample.memoryUsed),
                                csvNumber(sample.power),
                                csvNumber(sample.temperature)};
    }
    return toCsv(rows);
}

QList<Sample> &GpuHistory::samplesOf(const Sample &sample)
{
    const auto found = std::ranges::find_if(m_devices, [&](const QList<Sample> &samples) {
        // Older records name no vendor.
        const Sample &known = samples.last();
        return known.index == sample.index && known.node == sample.node
               && (known.vendor == sample.vendor || known.vendor.isEmpty() || sample.vendor.isEmpty());
    });
    return found != m_devices.end() ? *found : m_devices.emplace_back();
}

} // namespace cloister
