#pragma once

#include "cluster/sites/AllSites.h"
#include "widgets/parts/KeyedModel.h"
#include "widgets/parts/Notice.h"
#include "widgets/parts/RowList.h"
#include "widgets/parts/VisibilityWatch.h"

namespace cloister {

class FreeGrid;
class StateView;

// Free accelerators and the user's jobs across the connected sites, which it polls only while it is on screen.
class AllSitesPage : public QWidget
{
    Q_OBJECT

public:
    explicit AllSitesPage(AllSites &sites);

    // What --page calls it.
    static constexpr QLatin1StringView pageName{"all-sites"};

    // Whether every site has answered or failed.
    bool isReady() const;

signals:
    // An empty `page` is the one that the site was left on.
    void pageRequested(int siteKey, const QString &page = {}, const QString &key = {});
    void signInRequested(int siteKey);
    void connectRequested();
    void siteMenuOpening(QMenu *menu);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    class SiteRow;
    class SiteTrouble;

    QWidget *makeSidebar();
    QLayout *makeHeader();
    QWidget *makeJobTable();
    void present();
    void presentJobs();

    AllSites &m_sites;
    QList<SiteSummary> m_summaries;
    RowList<SiteRow> m_siteRows;
    RowList<SiteTrouble> m_troubles;
    QLabel *m_simulated;
    QPushButton *m_connect;
    Notice *m_demoNotice;
    FreeGrid *m_realFree;
    FreeGrid *m_simulatedFree;
    QLabel *m_noneFree;
    KeyedModel<SiteJob> *m_jobs;
    StateView *m_jobsState;
    QTimer m_presentSoon;
    QTimer m_ageTick;
    VisibilityWatch m_visibility{*this};
};

} // namespace cloister
