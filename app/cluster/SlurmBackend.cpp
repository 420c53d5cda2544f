#include "cluster/SlurmBackend.h"

#include "base/Text.h"
#include "cluster/HostInventory.h"
#include "cluster/Inventory.h"
#include "cluster/PollPlan.h"
#include "schedulers/slurm/Federation.h"
#include "schedulers/slurm/Nodes.h"
#include "schedulers/slurm/Queue.h"

namespace cloister {

SlurmBackend::SlurmBackend(Cluster &cluster)
    : m_cluster(cluster)
{
}

void SlurmBackend::fetchNodes(QObject *context, const Callback<QList<Node>> &done)
{
    Query<QList<Node>> query = slurm::nodesQuery();
    query.read = [read = query.read, site = m_cluster.site()](const Output &output) {
        return read(output).map([&](const QList<Node> &nodes) { return mergeNodes(nodes, site); });
    };
    ask(query, context, done);
}

void SlurmBackend::fetchMyJobs(QObject *context, const Callback<QList<Job>> &done)
{
    Query<QList<Job>> query = slurm::queueQuery(m_cluster.identity().user);
    if (!mayBeFederated())
        slurm::keepToThisCluster(query.command);
    fetchJobs(query, context, done);

    // Asking pays only if there are polls to come.
    if (m_federation == Federation::Unasked && m_cluster.myJobs().isWanted() && !m_cluster.site().isSimulated())
        askAboutFederation();
}

void SlurmBackend::fetchAllJobs(QObject *context, const Callback<QList<Job>> &done)
{
    if (m_needsEachTask) {
        fetchJobs(slurm::queueQuery({}), context, done);
        return;
    }
    fetchJobs(slurm::compactQueueQuery(), context, [this, context, done](const Result<QList<Job>> &jobs) {
        m_needsEachTask = jobs && slurm::hasMergedReasons(*jobs);
        if (m_needsEachTask)
            fetchAllJobs(context, done);
        else
            done(jobs);
    });
}

void SlurmBackend::fetchJobs(const Query<QList<Job>> &query, QObject *context, const Callback<QList<Job>> &done)
{
    // The nodes are looked at once the jobs are in, since at the start both are on their way.
    ask(query, context, [this, context, done](const Result<QList<Job>> &jobs) {
        m_cluster.connection().inBackground(
            context, [result = jobs, nodes = m_cluster.nodes().value(), site = m_cluster.site(), done]() mutable {
                if (result) {
                    nameJobGpus(*result, nodes);
                    markIpuJobs(*result, site);
                }
                return [result, done] { done(result); };
            });
    });
}

Failure SlurmBackend::notFound(const Command &command) const
{
    Failure failure = failureOf(command.program, {.exit = {.status = 127}});
    failure.message =
        Tr::tr("Slurm was not found on the login shell's PATH on %1.").arg(m_cluster.identity().shortHostName());
    return failure;
}

void SlurmBackend::askAboutFederation()
{
    m_federation = Federation::Possible;
    ask(slurm::isFederatedQuery(), &m_cluster, [this](const Result<bool> &isFederated) {
        m_federation = isFederated.value_or(true) ? Federation::Possible : Federation::Absent;
        planRequests(m_cluster);
    });
}

} // namespace cloister
