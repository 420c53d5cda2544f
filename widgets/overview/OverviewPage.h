#pragma once

#include "widgets/jobs/JobController.h"
#include "widgets/overview/OverviewRows.h"
#include "widgets/parts/Page.h"
#include "widgets/parts/RowList.h"

namespace cloister {

class FactList;
class NodeMap;
class StateView;

class OverviewPage : public Page
{
    Q_OBJECT

public:
    OverviewPage(JobController &controller);

    bool isReady() const override;

protected:
    void present() override;
    void resizeEvent(QResizeEvent *event) override;

private:
    QFrame *makeSection(const QString &title, QWidget *corner, QWidget *content);
    QPushButton *makePageLink(const QString &text, const QString &page);
    JobRow *makeJobRow();
    AlertRow *makeAlertRow();
    bool hasScheduler() const { return cluster().capabilities().hasJobs; }
    int mostJobs() const;
    void presentJobs();
    void presentJobRows();
    void presentUsers();
    void presentAlerts();

    JobController &m_controller;
    GpuWatch &m_gpus;
    QList<Job> m_jobs; // Made of the next two
    QList<Job> m_seenJobs;
    QList<Node> m_seenNodes;
    RowList<AlertRow> m_alertRows;
    RowList<FreeTile> m_freeTiles;
    RowList<JobRow> m_jobRows;
    RowList<StorageRow> m_storageRows;
    Notice *m_nodesNotice;
    NodeMap *m_map;
    QPushButton *m_allJobs;
    QPushButton *m_repeat;
    FactList *m_users;
    StateView *m_usersState;
    StateView *m_jobsState;
    StateView *m_storageState;
    StateView *m_mapState;
};

} // namespace cloister
