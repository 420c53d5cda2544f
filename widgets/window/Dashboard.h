#pragma once

#include "cluster/GpuWatch.h"
#include "cluster/StorageWatch.h"
#include "widgets/jobs/JobDesk.h"
#include "widgets/pages/Page.h"

class QListWidget;
class QMenu;
class QStackedWidget;

namespace cloister {

class ActivityPanel;
class EnvironmentWizard;
class EnvironmentsPage;
class JobWizard;
class PoplarWizard;
class StoragePage;
class TerminalPage;

// One connected site: the sidebar, the header, the pages and the activity panel.
class Dashboard : public QWidget
{
    Q_OBJECT

public:
    explicit Dashboard(std::unique_ptr<Cluster> cluster);
    ~Dashboard() override;

    // The sidebar's pages, then the wizards.
    static QStringList pageNames();

    Cluster &cluster() const { return *m_cluster; }
    Page *currentPage() const;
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
    void addPages();
    void connectPages(const EnvironmentsPage &environments);
    QWidget *makeSidebar();
    QLayout *makeHeader();
    void presentAge();
    void presentConnection();

    std::unique_ptr<Cluster> m_cluster;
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
    StoragePage *m_storagePage = nullptr;
    JobWizard *m_jobWizard = nullptr;
    EnvironmentWizard *m_environmentWizard = nullptr;
    PoplarWizard *m_poplarWizard = nullptr;
    QTimer m_ageTick;
};

} // namespace cloister
