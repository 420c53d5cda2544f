#pragma once

#include "cluster/alerts/Absence.h"
#include "cluster/gpus/GpuWatch.h"
#include "cluster/jobs/JobFeeds.h"
#include "model/GpuHistory.h"

namespace cloister {

struct Alert
{
    enum class Kind { Started, Ended, Failed, TimeLeft, Idle };

    Kind kind = Kind::Started;
    QString jobId;
    QString title;
    QString text;
    QDateTime time;

    bool isWarning() const { return kind != Kind::Started && kind != Kind::Ended; }
};

// "The job holds 4 GPUs but is using 1. Idle for 10 min.", once some have been seen idle for that long. Otherwise
// empty.
QString idleGpusText(const GpuHistory &history);

// Names the GPU that is much less busy than the job's others, and says what that means. Otherwise empty.
QString laggingGpuText(const GpuHistory &history);

// Notices what the user would want to be told about their jobs. An array counts as one job.
class JobAlerts : public QObject
{
    Q_OBJECT

public:
    JobAlerts(JobFeeds &feeds, GpuWatch &gpus);

    // Warnings first, then the latest first.
    QList<Alert> current() const;
    void dismiss(const Alert &alert);

    static bool isMuted(Alert::Kind kind);
    static Result<void> setMuted(Alert::Kind kind, bool muted);

signals:
    void raised(const cloister::Alert &alert);
    void changed();

private:
    void followJobs();
    void followGpus(const QString &jobId);
    Task<> reportEndings(QMap<QString, Job> gone);
    void reportEnding(const Job &job);
    void reportAbsence(const QList<Job> &ended);
    void raise(Alert::Kind kind, const QString &jobId, const QString &title, const QString &text);
    void withdraw(Alert::Kind kind, const QString &jobId);

    JobFeeds &m_feeds;
    SiteSession &m_session;
    GpuWatch &m_gpus;
    Absence m_absence{m_feeds};
    std::optional<QMap<QString, Job>> m_jobs;
    QList<Alert> m_alerts;
    QSet<std::pair<QString, int>> m_told; // By job and kind, so that each is said once
};

} // namespace cloister
