#pragma once

#include "cluster/feeds/Feed.h"
#include "model/IpuPod.h"
#include "widgets/parts/KeyedModel.h"

namespace cloister {

class Notice;
class StateView;
class Table;

// An IPU POD's partitions beside its IPUs and who is attached to them.
class NodePodView : public QWidget
{
    Q_OBJECT

public:
    explicit NodePodView(const FeedOf<IpuPod> &feed);

    void present();
    Table *partitionTable() const { return m_partitionTable; }

private:
    QList<KeyedModel<IpuPartition>::Column> partitionColumns() const;
    static QList<KeyedModel<Ipu>::Column> ipuColumns();

    const FeedOf<IpuPod> &m_feed;
    KeyedModel<IpuPartition> *m_partitions;
    KeyedModel<Ipu> *m_ipus;
    Table *m_partitionTable;
    ElidedLabel *m_summary;
    Notice *m_problems;
    StateView *m_state = nullptr;
};

} // namespace cloister
