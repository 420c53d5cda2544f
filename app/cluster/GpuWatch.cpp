#include "cluster/GpuWatch.h"

#include "cluster/GpuMonitor.h"

namespace cloister {

GpuWatch::GpuWatch(Cluster &cluster)
    : m_cluster(cluster)
{
    connect(&cluster.myJobs(), &Feed::changed, this, &GpuWatch::followJobs);
    connect(&cluster, &Cluster::stateChanged, this, &GpuWatch::followConnection);
    followConnection();
}

GpuWatch::~GpuWatch() = default;

const GpuWatch::Subject *GpuWatch::subject(const QString &id) const
{
    const auto found = m_entries.find(id);
    return found != m_entries.end() ? &found->second : nullptr;
}

void GpuWatch::watch(const QString &id)
{
    const auto found = m_entries.find(id);
    if (found == m_entries.end() || found->second.isWatched || !m_cluster.isOnline())
        return;
    Entry &entry = found->second;
    entry.isWatched = true;
    entry.failure.reset();
    entry.monitor = std::make_unique<GpuMonitor>(m_cluster, entry.job);
    connect(entry.monitor.get(), &GpuMonitor::sampled, this, [this, id, &entry](const Readings &round) {
        entry.history.add(round);
        emit sampled(id);
    });
    connect(entry.monitor.get(), &GpuMonitor::failed, this, [this, &entry](const Failure &why) {
        entry.isWatched = false;
        entry.failure = why;
        // Most often the job has ended.
        if (entry.job && !entry.history.isEmpty())
            m_cluster.expectJobChanges();
        emit subjectsChanged();
    });
    setIntervals();
    emit subjectsChanged();
}

void GpuWatch::setJobsInView(const QObject *viewer, bool inView)
{
    if (inView)
        m_jobViewers.insert(viewer);
    else
        m_jobViewers.remove(viewer);
    setIntervals();
}

void GpuWatch::setHostInView(bool inView)
{
    m_hostInView = inView;
    if (const Subject *host = subject({}); inView && host && !host->failure)
        watch({});
    setIntervals();
}

void GpuWatch::followJobs()
{
    if (m_cluster.myJobs().failure())
        return;
    m_jobIds.clear();
    for (const Job &job : m_cluster.myJobs().value()) {
        if (job.isRunning() && job.gpus > 0) {
            m_jobIds << job.id;
            m_entries[job.id].job = job;
        }
    }
    const QSet<QString> running(m_jobIds.cbegin(), m_jobIds.cend());
    std::erase_if(m_entries, [&](const auto &entry) { return entry.second.job && !running.contains(entry.first); });

    // A job whose monitor failed keeps its place, or a site that forbids them would get a try for every job.
    auto taken = std::ranges::count_if(
        m_entries, [](const auto &entry) { return entry.second.job && entry.second.monitor != nullptr; });
    std::ranges::stable_sort(m_jobIds, std::greater(),
                             [this](const QString &id) { return m_entries[id].job.value_or(Job()).startTime; });
    for (const QString &id : jobIds()) {
        if (!m_entries[id].monitor && taken++ < jobsWatchedUnasked)
            watch(id);
    }
    emit subjectsChanged();
}

void GpuWatch::followConnection()
{
    if (!m_cluster.isOnline())
        return;
    for (auto &[id, entry] : m_entries) {
        entry.monitor.reset();
        entry.isWatched = false;
        entry.failure.reset();
    }
    if (m_cluster.identity().hasNvidiaSmi)
        m_entries.try_emplace({});
    setHostInView(m_hostInView);
    emit subjectsChanged();
}

void GpuWatch::setIntervals()
{
    for (const auto &[id, entry] : m_entries) {
        const bool inView = entry.job ? !m_jobViewers.isEmpty() : m_hostInView;
        if (entry.monitor)
            entry.monitor->setInterval(inView ? 2s : 60s);
    }
}

} // namespace cloister
