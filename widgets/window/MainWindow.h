#pragma once

#include "cluster/AllSites.h"
#include "cluster/Logins.h"
#include "cluster/Sites.h"
#include "widgets/window/PromptQueue.h"

#include <QMainWindow>

class QStackedWidget;

namespace cloister {

class AllSitesPage;
class Dashboard;
class WelcomePage;
class WindowMenus;

// Shows one of: the welcome page, the page of all sites, or a connected site's dashboard. The other dashboards go on.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    using Dashboards = QList<QPointer<Dashboard>>;

    explicit MainWindow(const Sites &sites);
    ~MainWindow() override;

    // For a start that names no site: the demos the first time, and after that the welcome page.
    void greet();
    // Connects beside the others, or goes to it if it is open.
    void openSite(const QString &typed, const QString &page = {});
    void openDemos();
    // Asks about each one's work in progress, and disconnects none unless all may go.
    void leave(const Dashboards &leaving, const std::function<void()> &then = {});

    void showWelcome(const std::optional<Failure> &failure = {});
    void showAllSites();
    void showSite(Dashboard &dashboard, const QString &page = {}, const QString &key = {});
    void refresh() const;

    const AllSites &allSites() const { return m_allSites; }
    QList<Dashboard *> dashboards() const;
    Dashboard *dashboard() const; // The one in view, if any
    bool isShowingAllSites() const;
    // Whether the site or sites in view have all that they wait for.
    bool isReady() const;

    // Replaces the dialogs, for when nobody is there to answer them.
    void setPrompter(const Prompter &prompter) { m_prompter = prompter; }

signals:
    void connectingFailed(const cloister::Failure &why);

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    void connectPages();
    void connectTo(const Site &site, const QString &typed, const QString &page);
    void reportFailure(const Failure &why);
    Dashboard &addDashboard(std::unique_ptr<Cluster> cluster);
    void askInTurn(Dashboards unasked, const std::function<void()> &agreed);
    void removeDashboards(const Dashboards &leaving);
    void signIn(Cluster &cluster);
    Prompter prompterFor(Cluster &cluster);
    void showView(QWidget *view);
    QString viewName(const QWidget *view) const;

    const Sites &m_sites;
    Prompter m_prompter;
    PromptQueue m_prompts;
    Logins m_logins;
    AllSites m_allSites;
    QHash<const Cluster *, Dashboard *> m_dashboards;
    QStackedWidget *m_stack;
    WelcomePage *m_welcome = nullptr;
    AllSitesPage *m_allSitesPage = nullptr;
    QPointer<QWidget> m_wayBack; // From the welcome page
    WindowMenus *m_menus = nullptr;
};

} // namespace cloister
