#pragma once

#include "cluster/session/Session.h"

namespace cloister {

// A site's nodes and partitions.
class NodeFeeds
{
public:
    explicit NodeFeeds(Session &session);

    FeedOf<QList<Node>> &nodes() { return m_nodes; }
    FeedOf<QList<Partition>> &partitions() { return m_partitions; }

    // The feed's nodes, or while the scheduler has given none, the site file's.
    QList<Node> known() const;
    // What is missing from known(), if there are any, and why.
    std::optional<Failure> caveat() const;

    // What the wizards offer: the scheduler's partitions once it has answered, and until then the site file's.
    QList<PartitionChoice> partitionChoices() const;
    bool isLive() const { return m_partitions.hasData(); }

    // What most of the site's accelerators are.
    Accelerator::Kind acceleratorKind() const;
    bool isKnownToHaveIpus() const;
    // Also a bare host or an undescribed cluster, where IPUs need leave no trace until there is an SDK.
    bool mayHaveIpus() const;

private:
    Session &m_session;
    FeedOf<QList<Node>> m_nodes;
    FeedOf<QList<Partition>> m_partitions;
};

} // namespace cloister
