#pragma once

#include "cluster/Backend.h"
#include "cluster/Cluster.h"
#include "cluster/feeds/Fetching.h"

namespace cloister {

// Asks Slurm's tools, in the way that costs its controller least.
class SlurmBackend : public Backend
{
public:
    explicit SlurmBackend(Cluster &cluster);

    void fetchNodes(QObject *context, const Callback<QList<Node>> &done) override;
    void fetchMyJobs(QObject *context, const Callback<QList<Job>> &done) override;
    void fetchAllJobs(QObject *context, const Callback<QList<Job>> &done) override;
    // Also names the jobs' accelerators.
    void fetchJobs(const Query<QList<Job>> &query, QObject *context, const Callback<QList<Job>> &done);

    // On a site that does not use Slurm the answer is empty. Where it should be and is not, that is a failure.
    template<typename T>
    void ask(const Query<T> &query, QObject *context, const std::type_identity_t<Callback<T>> &done)
    {
        if (m_cluster.scheduler() != Site::Scheduler::Slurm)
            answerSoon(context, done);
        else if (!m_cluster.identity().hasSlurm)
            answerSoon(context, done, fail(notFound(query.command)));
        else
            m_cluster.connection().ask(query, context, done);
    }

    // Otherwise squeue may merge an array's waiting tasks in fetchAllJobs(), and give them all one task's figures.
    void listEachTask() { m_needsEachTask = true; }
    bool mayBeFederated() const { return m_federation != Federation::Absent; }
    void forgetFederation() { m_federation = Federation::Unasked; }

private:
    enum class Federation { Unasked, Possible, Absent };

    Failure notFound(const Command &command) const;
    void askAboutFederation();

    Cluster &m_cluster;
    Federation m_federation = Federation::Unasked;
    bool m_needsEachTask = false; // It stays so, since asking twice for each poll would double the requests
};

} // namespace cloister
