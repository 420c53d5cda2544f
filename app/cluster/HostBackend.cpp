#include "cluster/HostBackend.h"

#include "cluster/Cluster.h"
#include "cluster/HostInventory.h"

namespace cloister {

HostBackend::HostBackend(Cluster &cluster)
    : m_cluster(cluster)
{
}

void HostBackend::fetchNodes(QObject *context, const Callback<QList<Node>> &done)
{
    afterFetching({&m_cluster.hostLoad(), &m_cluster.ipuPod()}, context, [this, done] {
        const auto &load = m_cluster.hostLoad();
        const IpuPod pod = m_cluster.ipuPod().failure() ? IpuPod() : m_cluster.ipuPod().value();
        if (const auto failure = load.failure())
            done(fail(*failure));
        else
            done(m_cluster.withSiteNodes({hostAsNode(m_cluster.identity(), load.value(), pod)}));
    });
}

} // namespace cloister
