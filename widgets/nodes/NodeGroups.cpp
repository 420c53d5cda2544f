#include "widgets/nodes/NodeGroups.h"

#include "base/Text.h"
#include "cluster/wording/Wording.h"

#include <map>

namespace cloister {

namespace {

// Groups are in the order of their rank, then of their name.
using GroupKey = std::pair<int, QString>;
constexpr int lastRank = 1;

// A node in several partitions is drawn once, in the largest of them.
GroupKey partitionKey(const Node &node, const QHash<QString, int> &sizes)
{
    const auto largest =
        std::ranges::max_element(node.partitions, {}, [&](const QString &name) { return sizes.value(name); });
    if (largest != node.partitions.end())
        return {-sizes.value(*largest), *largest};
    if (node.isStandalone)
        return node.isScheduled() ? GroupKey(0, Tr::tr("This host")) : GroupKey(lastRank, Tr::tr("Other hosts"));
    if (!node.isScheduled())
        return {lastRank, Tr::tr("Outside Slurm")};
    return {lastRank, sizes.isEmpty() ? Tr::tr("All nodes") : Tr::tr("In no partition")};
}

GroupKey modelKey(const Node &node)
{
    return node.accelerators.isEmpty() ? GroupKey(lastRank, Tr::tr("No accelerators"))
                                       : GroupKey(0, node.accelerators.first().label());
}

QString groupTitle(const QString &name, const QList<Node> &members)
{
    // More than can be counted at a glance.
    constexpr qsizetype manyNodes = 50;
    QList<Accelerator> sums = sumAccelerators(members);
    QStringList parts{name};
    if (members.size() > manyNodes)
        parts << Tr::tr("%n node(s)", nullptr, int(members.size()));
    parts << describeAccelerators(sums);
    if (const auto free = freeCards(Node{.accelerators = sums}); free && members.size() > manyNodes)
        parts << Tr::tr("%1 free").arg(*free);
    parts.removeAll(QString());
    return parts.join(u" · "_s);
}

} // namespace

NodeGroups NodeGroups::of(const QList<Node> &nodes, By by)
{
    QHash<QString, int> sizes;
    for (const Node &node : nodes) {
        for (const QString &partition : node.partitions)
            ++sizes[partition];
    }
    std::map<GroupKey, QList<Node>> members;
    for (const Node &node : nodes) {
        if (by == By::Partition)
            members[partitionKey(node, sizes)] << node;
        else if (by == By::Model)
            members[modelKey(node)] << node;
        else
            members[{node.available == true ? 0 : lastRank, stateText(node)}] << node;
    }

    NodeGroups grouped;
    grouped.nodes.reserve(nodes.size());
    for (auto &[key, group] : members) {
        grouped.groups << Group{groupTitle(key.second, group), int(group.size())};
        grouped.nodes.append(std::move(group));
    }
    grouped.indices.reserve(nodes.size());
    for (int index = 0; index < grouped.nodes.size(); ++index)
        grouped.indices.insert(grouped.nodes.at(index).name, index);
    return grouped;
}

} // namespace cloister
