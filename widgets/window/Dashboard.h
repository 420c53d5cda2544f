#pragma once

#include "cluster/simulation/DemoControls.h"
#include "cluster/sites/Snapshots.h"
#include "cluster/workshop/ClassLink.h"
#include "widgets/jobs/JobController.h"
#include "widgets/parts/SitePages.h"
#include "widgets/tour/TourGuide.h"
#include "widgets/window/SiteNotices.h"

class QStackedWidget;

namespace cloister {

class ActivityPanel;
class Sidebar;
class TerminalPage;

// One connected site: the sidebar, the header, the pages and the activity panel.
class Dashboard : public QWidget
{
    Q_OBJECT

public:
    // `typed` is what the user gave for the site, and `asTyped` what that came to before logging in.
    Dashboard(std::unique_ptr<Cluster> cluster, QString typed, const Site &asTyped);
    ~Dashboard() override;

    static QStringList sidebarNames();
    // Those, and the others that need no key.
    static QStringList pageNames();

    Cluster &cluster() const { return *m_cluster; }
    TourGuide &guide() { return m_guide; }
    QString typed() const { return m_typed; }
    Page *currentPage() const;
    // Empty if this site has no such page.
    QString titleOf(const QString &name) const;
    void showPage(const QString &name, const QString &key = {});
    void refresh() const;
    void toggleActivity();

    // What leaving this site would end, in words. Empty if nothing.
    QString workInProgress() const;
    QList<Job> keptJobs() const { return m_controller.keptJobs(); }

signals:
    // The menu of the site's name is about to open, and is empty.
    void siteMenuOpening(QMenu *menu);
    void signInRequested();

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void planPages();
    Page *builtPage(const QString &name) const;
    // Builds it if need be. Null if this site has no such page.
    Page *findPage(const QString &name);
    void openTerminal(const TerminalPlace &place);
    void makeSidebar();
    QLayout *makeHeader();
    void presentTitles();
    void presentAge();

    std::unique_ptr<Cluster> m_cluster;
    QString m_typed;
    Reconnection m_reconnection;
    DemoWatch m_demoWatch{*m_cluster};
    SnapshotKeeper m_snapshots;
    JobController m_controller;
    std::unique_ptr<ClassLink> m_classLink; // If the site's pack has a class folder
    QList<PagePlan> m_plans;
    QStackedWidget *m_pages;
    TourGuide m_guide;
    Sidebar *m_sidebar = nullptr;
    QLabel *m_title;
    QLabel *m_age;
    QPushButton *m_refresh;
    SiteNotices m_notices;
    ActivityPanel *m_activity;
    TerminalPage *m_terminals = nullptr;
    SitePages *m_sitePages = nullptr;
    QTimer m_ageTick;
};

} // namespace cloister
