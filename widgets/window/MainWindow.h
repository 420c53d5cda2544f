#pragma once

#include "widgets/window/OpenSites.h"
#include "widgets/window/StartupRequest.h"

#include <QMainWindow>

class QStackedWidget;

namespace cloister {

class AllSitesPage;
class Dashboard;
class SiteOpener;
class SiteFileActions;
class SnapshotView;
class WelcomePage;
class WindowMenus;

// Shows one of: the welcome page, the page of all sites, a connected site's dashboard, or at the start a site's last
// snapshot. Each is built when it is first shown. The other dashboards go on.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    using Dashboards = QList<QPointer<Dashboard>>;

    explicit MainWindow(const Sites &sites);
    ~MainWindow() override;

    // Shows the site's snapshot if it has one. It logs in if the user asked for the site, or if that needs no answer.
    void start(const StartupRequest &opening);
    // For a start with no site to go to: the demos the first time, unless Slurm is here, and otherwise the welcome
    // page.
    void greet();
    // Connects beside the others, or goes to it if it is open.
    void openSite(const QString &typed, const QString &page = {});
    void openDemos();
    // Asks about each one's work in progress, and disconnects none unless all may go.
    void leave(const Dashboards &leaving);

    void showWelcome(const std::optional<Failure> &failure = {});
    void showAllSites();
    void showSite(Dashboard &dashboard, const QString &page = {}, const QString &key = {});
    void refresh() const;

    const AllSites &allSites() const { return m_open.all(); }
    QList<Dashboard *> dashboards() const { return m_open.dashboards(); }
    Dashboard *dashboard() const; // The one in view, if any
    SiteFileActions &siteFiles() const { return *m_siteFiles; }
    // For a site that the user names in the window, which may be a stranger's file.
    SiteOpener &opener() const { return *m_opener; }
    bool isShowingAllSites() const;
    // Whether the site or sites in view have all that they wait for.
    bool isReady() const;

    // Replaces the dialogs, for when nobody is there to answer them.
    void setPrompter(const Prompter &prompter) { m_open.setPrompter(prompter); }

signals:
    void connectingFailed(const cloister::Failure &why);

protected:
    void showEvent(QShowEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    WelcomePage *welcome();
    AllSitesPage *allSitesPage();
    bool isShowing(const QWidget *view) const;
    void connectTo(const Site &site, const QString &typed, const QString &page, bool attended = true);
    void adopt(Dashboard *added, const QString &page);
    void replaceSnapshot(Dashboard &live, const QString &page);
    void reportFailure(const Failure &why);
    void dismiss(const Dashboards &leaving, const std::function<void()> &then);
    void removeDashboards(const Dashboards &leaving);
    void showView(QWidget *view);
    QString viewName(const QWidget *view) const;

    const Sites &m_sites;
    OpenSites m_open;
    QStackedWidget *m_stack;
    SiteFileActions *m_siteFiles;
    SiteOpener *m_opener;
    WelcomePage *m_welcome = nullptr;
    AllSitesPage *m_allSitesPage = nullptr;
    SnapshotView *m_snapshot = nullptr; // Only while it is in view
    QPointer<QWidget> m_wayBack;        // From the welcome page
    WindowMenus *m_menus = nullptr;
};

} // namespace cloister
