#pragma once

#include "cluster/GpuWatch.h"
#include "cluster/Reconnection.h"
#include "cluster/StorageWatch.h"
#include "widgets/jobs/JobDesk.h"
#include "widgets/pages/Page.h"

class QListWidget;
class QMenu;
class QStackedWidget;

namespace cloister {

class ActivityPanel;
class SitePages;
class TerminalPage;

// One connected site: the sidebar, the header, the pages and the activity panel.
class Dashboard : public QWidget
{
    Q_OBJECT

public:
    explicit Dashboard(std::unique_ptr<Cluster> cluster);
    ~Dashboard() override;

    static QStringList sidebarNames();
    // Those, and the others that need no key.
    static QStringList pageNames();

    Cluster &cluster() const { return *m_cluster; }
    Page *currentPage() const;
    // Empty if this site has no such page.
    QString titleOf(const QString &name) const;
    void showPage(const QString &name, const QString &key = {});
    void refresh() const;
    void toggleActivity();

    // What leaving this site would end, in words. Empty if nothing.
    QString workInProgress() const;
    QList<Job> keptJobs() const { return m_desk.keptJobs(); }

signals:
    // The menu of the site's name is about to open, and is empty.
    void siteMenuOpening(QMenu *menu);
    void signInRequested();

private:
    Page *findPage(const QString &name) const;
    void addPages();
    QWidget *makeSidebar();
    QLayout *makeHeader();
    void presentTitles();
    void presentAge();
    void presentConnection();

    std::unique_ptr<Cluster> m_cluster;
    Reconnection m_reconnection;
    StorageWatch m_storage;
    JobDesk m_desk;
    QStackedWidget *m_pages;
    QListWidget *m_navigation;
    QLabel *m_title;
    QLabel *m_age;
    QPushButton *m_refresh;
    Notice *m_connectionNotice;
    ActivityPanel *m_activity;
    TerminalPage *m_terminals = nullptr;
    SitePages *m_sitePages = nullptr;
    QTimer m_ageTick;
};

} // namespace cloister
