#pragma once

#include "cluster/jobs/JobFeeds.h"
#include "model/GpuHistory.h"

#include <map>

namespace cloister {

class GpuMonitor;

// Keeps a monitor on each of the user's running GPU jobs, and on the connected host's own GPUs.
class GpuWatch : public QObject
{
    Q_OBJECT

public:
    static constexpr int jobsWatchedUnasked = 4;

    struct Subject
    {
        std::optional<Job> job; // None for the host
        GpuHistory history;
        std::optional<Failure> failure;
        bool isWatched = false;

        bool isStarting() const { return isWatched && history.isEmpty(); }
    };

    explicit GpuWatch(JobFeeds &feeds);
    ~GpuWatch() override;

    // The running GPU jobs, the newest first.
    QStringList jobIds() const { return m_jobIds; }

    // By job ID, or by an empty one for the host. Null if there is no such subject.
    const Subject *subject(const QString &id) const;

    // What to call the page of readings while it shows that kind, or else the newest job's.
    QString heading(std::optional<Accelerator::Kind> shown = {}) const;

    // What was read of a job's GPUs, in this run or an earlier one.
    void recall(const Job &job, QObject *context, const std::function<void(const GpuHistory &)> &done);

    // On the user's request: beyond the usual number, or again after a failure. Where the site's policy allows no
    // more, it takes the place of the job that has run longest.
    void watch(const QString &id);
    // What to call that for a subject that has failed. Empty if it would do nothing.
    QString watchAgainText(const QString &id) const;

    // Readings come every 2 s while anyone has them in view, and every 60 s otherwise.
    void setJobsInView(const QObject *viewer, bool inView);
    void setHostInView(bool inView);
    // For a demo that runs faster than real time. Idle time and those 60 s go by its clock.
    void setClockSpeed(int speed);

signals:
    void subjectsChanged();
    void sampled(const QString &id);

private:
    struct Entry : Subject
    {
        std::unique_ptr<GpuMonitor> monitor;
        bool isRestored = false; // Until then, saving would overwrite an earlier run's readings
    };

    void start(const QString &id);
    void followJobs();
    void followConnection();
    bool isOverPolicy(const Entry &entry) const;
    void setIntervals();
    void restore(const Job &job);
    void record(const QString &id, const Entry &entry);

    JobFeeds &m_feeds;
    Session &m_session;
    std::map<QString, Entry> m_entries;
    QStringList m_jobIds;
    QSet<const QObject *> m_jobViewers;
    bool m_hostInView = false;
    int m_clockSpeed = 1;
    QTimer m_recordTimer;
};

} // namespace cloister
