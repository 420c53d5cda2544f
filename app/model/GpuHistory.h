#pragma once

#include "model/Sample.h"

#include <QHash>

namespace cloister {

// The readings of a job's or a host's GPUs over time.
class GpuHistory
{
public:
    // Of each GPU. Older readings are thinned out, so memory stays flat.
    static constexpr qsizetype capacity = 1200;
    // Out of view readings come every minute. After a longer silence than this, nobody was watching.
    static constexpr Seconds longestPause = 150s;

    // In ms: that of at most `count` spans that cover `duration`. It is a power of two and spans count from the epoch,
    // so their borders stay where they are as time passes.
    static qint64 spanWidth(qint64 duration, qsizetype count);

    // `enforcedPause` is the least time that the site allows between readings, which is no gap in the watching.
    // `clockSpeed` is how many of the site's seconds have passed in each real one since the last round.
    void add(const Readings &round, Seconds enforcedPause = 0s, int clockSpeed = 1);
    // Puts the readings of an earlier run in front.
    void restore(const QList<QList<Sample>> &earlier);

    // One list a GPU, the latest reading last.
    const QList<QList<Sample>> &devices() const { return m_devices; }
    QStringList errors() const { return m_errors; }
    bool isEmpty() const { return m_devices.isEmpty(); }
    Accelerator::Kind kind() const { return isEmpty() ? Accelerator::Kind::Gpu : m_devices.first().last().kind; }
    // The mean utilisation of all the GPUs in each of the last rounds.
    QList<double> recentUtilisation() const { return m_recentUtilisation; }

    // How long each GPU has been seen to do nothing, by the site's clock and with no gap in the watching.
    QList<Seconds> idleTimes() const;
    Seconds watchedTime() const;
    // A GPU whose utilisation is unknown counts as busy.
    int everBusyCount() const;
    struct Laggard
    {
        Sample latest;
        double utilisation = 0;
        double usual = 0; // Of the others
    };
    // The device that was much less busy than the others over the last two minutes of readings, if any.
    std::optional<Laggard> laggard() const;
    // Of all devices and readings, in per cent.
    std::optional<double> meanUtilisation() const;

    QByteArray csv() const;

private:
    QList<Sample> &samplesOf(const Sample &sample);

    QList<QList<Sample>> m_devices;
    QHash<qsizetype, std::chrono::milliseconds> m_idleTimes;
    QList<double> m_recentUtilisation;
    QStringList m_errors;
};

} // namespace cloister
