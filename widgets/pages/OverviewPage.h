#pragma once

#include "cluster/StorageWatch.h"
#include "widgets/pages/OverviewRows.h"
#include "widgets/pages/Page.h"
#include "widgets/parts/RowList.h"

namespace cloister {

class NodeMap;
class StateView;

class OverviewPage : public Page
{
    Q_OBJECT

public:
    OverviewPage(Cluster &cluster, StorageWatch &storage, GpuWatch &gpus);

    bool isReady() const override;

protected:
    void present() override;
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QFrame *makeSection(const QString &title, QWidget *corner, QWidget *content);
    QPushButton *makePageLink(const QString &text, const QString &page);
    JobRow *makeJobRow();
    void presentJobs();

    StorageWatch &m_storage;
    GpuWatch &m_gpus;
    RowList<FreeTile> m_freeTiles;
    RowList<JobRow> m_jobRows;
    RowList<StorageRow> m_storageRows;
    Notice *m_nodesNotice;
    NodeMap *m_map;
    QPushButton *m_allJobs;
    StateView *m_jobsState;
    StateView *m_storageState;
    StateView *m_mapState;
};

} // namespace cloister
