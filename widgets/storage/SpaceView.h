#pragma once

#include "cluster/Cluster.h"
#include "cluster/storage/SpaceScan.h"
#include "widgets/parts/Notice.h"
#include "widgets/parts/RowList.h"
#include "widgets/parts/SegmentedControl.h"
#include "widgets/parts/StateView.h"

#include <QLineEdit>

namespace cloister {

// "What is using my space?", as bars to drill into, beside the caches that were found.
class SpaceView : public QWidget
{
    Q_OBJECT

public:
    SpaceView(Cluster &cluster);

    void search(const QString &path);

private:
    class CacheRow;
    class SizeRow;

    void open(const QString &path);
    void present();
    void askToMove(const Cache &cache);
    void offer(const ProposedChange &change, const Cache &cache);
    QString amountText(qint64 amount) const;

    Cluster &m_cluster;
    std::unique_ptr<SpaceScan> m_scan;
    QString m_shown;
    QLineEdit *m_path;
    SegmentedControl *m_measure;
    QPushButton *m_search;
    QPushButton *m_stop;
    QPushButton *m_up;
    ElidedLabel *m_title;
    Notice *m_notice;
    Notice *m_caveat;
    RowList<SizeRow> m_rows;
    RowList<CacheRow> m_caches;
    QWidget *m_cacheCard = nullptr;
    StateView *m_state = nullptr;
};

} // namespace cloister
