#pragma once

#include "model/Node.h"

#include <QHash>

namespace cloister {

// Nodes in the order of the map.
struct NodeGroups
{
    enum class By { Partition, Model, State };

    struct Group
    {
        QString title;
        int size = 0;

        bool operator==(const Group &) const = default;
    };

    static NodeGroups of(const QList<Node> &nodes, By by);

    QList<Group> groups;
    QList<Node> nodes;
    QHash<QString, int> indices; // By name
};

} // namespace cloister
