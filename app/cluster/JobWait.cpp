#include "cluster/JobWait.h"

#include "cluster/Feed.h"

namespace cloister {

JobWait::JobWait(Cluster &cluster, QString jobId, QObject *parent)
    : QObject(parent)
    , m_cluster(cluster)
    , m_jobId(std::move(jobId))
{
    connect(&cluster.myJobs(), &Feed::changed, this, &JobWait::follow);
    m_look.callOnTimeout(this, [this] {
        if (m_eagerUntil.hasExpired())
            m_look.stop();
        else if (Feed &jobs = m_cluster.myJobs();
                 !jobs.isLoading() && jobs.updated() + 10s < QDateTime::currentDateTimeUtc())
            jobs.expire();
    });
    m_look.start(15s);
}

void JobWait::follow()
{
    if (m_cluster.myJobs().failure())
        return;
    const QList<Job> jobs = m_cluster.myJobs().value();
    const auto job = std::ranges::find(jobs, m_jobId, &Job::id);
    if (job != jobs.end() && !job->isRunning()) {
        emit waiting(*job);
        return;
    }
    // The first answer may have been on its way before the job was submitted.
    if (job == jobs.end() && ++m_timesMissing < 2)
        return;
    m_cluster.myJobs().disconnect(this);
    m_look.stop();
    if (job != jobs.end())
        emit started(*job);
    else
        emit vanished();
}

} // namespace cloister
