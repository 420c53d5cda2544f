#include "cluster/nodes/NodeFeeds.h"

#include "model/Inventory.h"

namespace cloister {

NodeFeeds::NodeFeeds(Session &session)
    : m_session(session)
    , m_nodes([&session](QObject *context) { return session.scheduler().fetchNodes(context); })
    , m_partitions([&session](QObject *context) { return session.scheduler().fetchPartitions(context); })
{
    session.poll(m_nodes, Session::Polling::Often, &PollCosts::nodes);
    session.poll(m_partitions, Session::Polling::Seldom, &PollCosts::partitions);
}

QList<Node> NodeFeeds::known() const
{
    return m_nodes.hasData() ? m_nodes.value() : m_session.scheduler().withSiteNodes({});
}

std::optional<Failure> NodeFeeds::caveat() const
{
    return m_nodes.hasData() || m_session.site().nodes.isEmpty() ? m_session.scheduler().nodesGap() : m_nodes.failure();
}

QList<PartitionChoice> NodeFeeds::partitionChoices() const
{
    return cloister::partitionChoices(m_partitions.value(), m_nodes.value(), m_session.site());
}

Accelerator::Kind NodeFeeds::acceleratorKind() const
{
    QList<Accelerator> sums = sumAccelerators(m_nodes.value());
    sums.removeIf([](const Accelerator &sum) { return sum.kind == Accelerator::Kind::Slice; });
    if (!sums.isEmpty())
        return std::ranges::max(sums, {}, &Accelerator::total).kind;
    return m_session.identity().acceleratorKind.value_or(m_session.hasIpuPod() ? Accelerator::Kind::Ipu
                                                                               : Accelerator::Kind::Gpu);
}

bool NodeFeeds::isKnownToHaveIpus() const
{
    const Site &site = m_session.site();
    // A site file may also list a POD that is a host apart, with a login of its own.
    const auto nodeHasIpus = [this](const Node &node) {
        return (node.isScheduled() || m_session.isConnectedTo(node))
               && std::ranges::count(node.accelerators, Accelerator::Kind::Ipu, &Accelerator::kind) > 0;
    };
    const auto asksForIpus = [](const SitePartition &rules) { return rules.ipuRequest || rules.ipusPerNode; };
    return m_session.identity().reachesIpus || !(site.ipu.sdkFolder + site.ipu.vipuHost).isEmpty()
           || std::ranges::any_of(site.partitions, asksForIpus) || std::ranges::any_of(known(), nodeHasIpus);
}

bool NodeFeeds::mayHaveIpus() const
{
    return isKnownToHaveIpus()
           || (m_session.capabilities().usesHost && (!m_session.site().hasFile || !m_session.takesJobs()));
}

} // namespace cloister
