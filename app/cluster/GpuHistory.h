#pragma once

#include "model/Sample.h"

namespace cloister {

// The readings of a job's or a host's GPUs over time.
class GpuHistory
{
public:
    // Of each GPU. Older readings are thinned out, so memory stays flat.
    static constexpr qsizetype capacity = 1200;

    void add(const Readings &round);

    // One list a GPU, the latest reading last.
    const QList<QList<Sample>> &devices() const { return m_devices; }
    QStringList errors() const { return m_errors; }
    bool isEmpty() const { return m_devices.isEmpty(); }

    // The mean utilisation of all the GPUs in each of the last rounds.
    QList<double> recentUtilisation() const { return m_recentUtilisation; }

private:
    QList<QList<Sample>> m_devices;
    QList<double> m_recentUtilisation;
    QStringList m_errors;
};

} // namespace cloister
