#pragma once

#include "cluster/Cluster.h"
#include "cluster/storage/SpaceScan.h"
#include "model/Files.h"
#include "widgets/parts/Controls.h"
#include "widgets/parts/Gauges.h"
#include "widgets/parts/Notice.h"
#include "widgets/parts/RowList.h"
#include "widgets/parts/SegmentedControl.h"
#include "widgets/parts/StateView.h"

#include <QLineEdit>

namespace cloister {

// One thing's share of its folder. A click goes into it.
class SizeRow : public QPushButton
{
    Q_OBJECT

public:
    SizeRow();
    // `folder` is where a click leads, or empty if that is nowhere.
    void present(const QString &name, const QString &figure, double share, const QString &folder);

signals:
    void opened(const QString &folder);

private:
    QString m_folder;
    ElidedLabel *m_name;
    Bar *m_bar;
    QLabel *m_figure;
    IconView *m_arrow;
};

class CacheRow : public QFrame
{
    Q_OBJECT

public:
    CacheRow();
    void present(const Cache &cache, const QString &figure);

signals:
    void cleanRequested(const cloister::Cache &cache);
    void moveRequested(const cloister::Cache &cache);

private:
    Cache m_cache;
    ElidedLabel *m_title;
    ElidedLabel *m_path;
};

// "What is using my space?", as bars to drill into, beside the caches that were found.
class SpaceView : public QWidget
{
    Q_OBJECT

public:
    SpaceView(Cluster &cluster);

    void search(const QString &path);

private:
    SizeRow *makeSizeRow() const;
    CacheRow *makeCacheRow();
    void open(const QString &path);
    void present();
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
