#pragma once

#include "cluster/Cluster.h"
#include "widgets/parts/FactList.h"
#include "widgets/parts/StateView.h"

namespace cloister {

// All that is known of one node.
class NodeDetails : public QWidget
{
    Q_OBJECT

public:
    explicit NodeDetails(Cluster &cluster);

    // What is shown while no node is selected.
    void summarise(const QList<Node> &nodes);
    void present(const std::optional<Node> &node);

private:
    struct JobsOnNode
    {
        QString node;
        QDateTime updated;
        QStringList lines;
    };

    struct Look
    {
        QDateTime time;
        std::optional<Result<HostLoad>> load; // Nothing while it is under way
    };

    void lookAtHost();
    QString jobsText(const Node &node);
    FactList::Facts loadFacts(const Node &node) const;

    Cluster &m_cluster;
    JobsOnNode m_jobs;
    std::optional<Node> m_node;
    qsizetype m_nodeCount = 0;
    FactList::Facts m_summary;
    QHash<QString, Look> m_looks;
    ElidedLabel *m_name;
    FactList *m_facts;
    QPushButton *m_look;
    QLabel *m_hint;
};

} // namespace cloister
