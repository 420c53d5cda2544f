#include "widgets/window/MainWindow.h"

#include "cluster/kubernetes/Session.h"

#include "model/Text.h"
#include "widgets/pages/WelcomePage.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/sites/AllSitesPage.h"
#include "widgets/window/Dashboard.h"
#include "widgets/window/LeaveDialog.h"
#include "widgets/window/WindowMenus.h"

#include <QCloseEvent>
#include <QMessageBox>
#include <QScreen>
#include <QStackedWidget>

namespace cloister {

MainWindow::MainWindow(const Sites &sites)
    : m_sites(sites)
    , m_prompts(this)
    , m_logins(sites, std::bind_front(&MainWindow::prompterFor, this))
    , m_stack(new QStackedWidget)
{
    Theme::instance();
    setWindowIcon(QIcon(":/icons/cloister.svg"));
    m_welcome = new WelcomePage(sites);
    m_allSitesPage = new AllSitesPage(m_allSites);
    m_menus = new WindowMenus(*this);
    m_stack->addWidget(m_welcome);
    m_stack->addWidget(m_allSitesPage);
    setCentralWidget(m_stack);
    // The frame's size is not known until the window is shown.
    constexpr QMargins frame(4, 36, 4, 4);
    resize(QSize(1280, 720).boundedTo(screen()->availableSize().shrunkBy(frame)));
    connectPages();
    showWelcome();
}

// That page refers to a member, and children outlive members.
MainWindow::~MainWindow()
{
    hide();
    delete m_allSitesPage;
}

void MainWindow::greet()
{
    if (!Sites::isFirstStart())
        return;
    // If this cannot be saved, the demos are merely shown again.
    Sites::rememberStart();
    openDemos();
}

void MainWindow::openSite(const QString &typed, const QString &page)
{
    if (const auto site = m_sites.resolve(typed))
        connectTo(*site, typed, page);
    else
        reportFailure(site.error());
}

void MainWindow::openDemos()
{
    for (const Site &site : m_sites.demos())
        connectTo(site, site.id, AllSitesPage::pageName);
}

void MainWindow::leave(const Dashboards &leaving, const std::function<void()> &then)
{
    askInTurn(leaving, [this, leaving, then] {
        // Not from inside one of a dashboard's own callbacks.
        QTimer::singleShot(0, this, [this, leaving, then] {
            removeDashboards(leaving);
            if (then)
                then();
        });
    });
}

void MainWindow::showWelcome(const std::optional<Failure> &failure)
{
    showView(m_welcome);
    m_welcome->showChoices(failure);
    m_welcome->showConnecting(m_logins.siteNames());
}

void MainWindow::showAllSites()
{
    showView(m_allSitesPage);
}

void MainWindow::showSite(Dashboard &dashboard, const QString &page, const QString &key)
{
    if (page == AllSitesPage::pageName) {
        showAllSites();
        return;
    }
    if (!page.isEmpty())
        dashboard.showPage(page, key);
    showView(&dashboard);
}

void MainWindow::refresh() const
{
    if (const Dashboard *current = dashboard())
        current->refresh();
    else
        m_allSites.refresh();
}

QList<Dashboard *> MainWindow::dashboards() const
{
    QList<Dashboard *> ordered;
    for (const Cluster *cluster : m_allSites.clusters())
        ordered << m_dashboards[cluster];
    return ordered;
}

Dashboard *MainWindow::dashboard() const
{
    return qobject_cast<Dashboard *>(m_stack->currentWidget());
}

bool MainWindow::isShowingAllSites() const
{
    return m_stack->currentWidget() == m_allSitesPage;
}

bool MainWindow::isReady() const
{
    if (const Dashboard *current = dashboard())
        return current->currentPage()->isReady() || !current->cluster().isOnline();
    return isShowingAllSites() && m_allSitesPage->isReady();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    const QList<Dashboard *> all = dashboards();
    if (std::ranges::any_of(all, [](const Dashboard *each) { return wouldAskToLeave(*each); })) {
        event->ignore();
        leave({all.begin(), all.end()}, [this] { close(); });
    }
}

void MainWindow::connectPages()
{
    connect(m_welcome, &WelcomePage::chosen, this, [this](const QString &site) { openSite(site); });
    connect(m_welcome, &WelcomePage::demosChosen, this, &MainWindow::openDemos);
    connect(m_welcome, &WelcomePage::backRequested, this, [this] { showView(m_wayBack); });
    connect(m_welcome, &WelcomePage::cancelled, this, [this] {
        m_logins.cancelAll();
        showWelcome();
    });
    connect(m_allSitesPage, &AllSitesPage::connectRequested, this, [this] { showWelcome(); });
    connect(m_allSitesPage, &AllSitesPage::siteMenuOpening, m_menus, &WindowMenus::fillSiteMenu);
    connect(m_allSitesPage, &AllSitesPage::signInRequested, this, [this](int siteKey) {
        if (Cluster *cluster = m_allSites.withKey(siteKey))
            signIn(*cluster);
    });
    connect(m_allSitesPage, &AllSitesPage::pageRequested, this,
            [this](int siteKey, const QString &page, const QString &key) {
                if (Dashboard *chosen = m_dashboards.value(m_allSites.withKey(siteKey)))
                    showSite(*chosen, page, key);
            });
}

void MainWindow::connectTo(const Site &site, const QString &typed, const QString &page)
{
    if (Cluster *open = m_allSites.find(site)) {
        showSite(*m_dashboards[open], page);
        signIn(*open);
        return;
    }
    m_logins.start(site, [this, typed, page](Result<std::unique_ptr<Cluster>> cluster) {
        if (!cluster) {
            reportFailure(cluster.error());
            return;
        }
        // Which context and project were meant is known only now.
        if (const kube::Session *session = (*cluster)->kubernetes(); session && m_allSites.find(session->site())) {
            connectTo(session->site(), typed, page);
            // This is one of its own callbacks.
            cluster->release()->deleteLater();
            return;
        }
        // A full home folder, which is why many open Cloister, must not get in the way.
        if (!(*cluster)->site().isSimulated())
            Sites::remember(typed);
        Dashboard &added = addDashboard(std::move(*cluster));
        // Someone who went back to another site meanwhile may be typing there.
        if (m_stack->currentWidget() == m_welcome)
            showSite(added, page);
        else
            showView(m_stack->currentWidget());
    });
    m_welcome->showConnecting(m_logins.siteNames());
}

void MainWindow::reportFailure(const Failure &why)
{
    if (m_stack->currentWidget() == m_welcome)
        showWelcome(why);
    else
        makeMessageBox(this, why.text())->open();
    emit connectingFailed(why);
}

Dashboard &MainWindow::addDashboard(std::unique_ptr<Cluster> cluster)
{
    auto *added = new Dashboard(std::move(cluster));
    m_stack->addWidget(added);
    m_dashboards.insert(&added->cluster(), added);
    m_allSites.add(added->cluster());
    connect(added, &Dashboard::siteMenuOpening, m_menus, &WindowMenus::fillSiteMenu);
    connect(added, &Dashboard::signInRequested, this, [this, added] { signIn(added->cluster()); });
    return *added;
}

void MainWindow::askInTurn(Dashboards unasked, const std::function<void()> &agreed)
{
    unasked.removeIf([](const QPointer<Dashboard> &each) { return !each || !wouldAskToLeave(*each); });
    if (unasked.isEmpty()) {
        agreed();
        return;
    }
    Dashboard &first = *unasked.takeFirst();
    showSite(first);
    askToLeave(first, m_allSites.label(first.cluster()), [this, unasked, agreed] { askInTurn(unasked, agreed); });
}

void MainWindow::removeDashboards(const Dashboards &leaving)
{
    for (const QPointer<Dashboard> &each : leaving) {
        if (each) {
            m_dashboards.remove(&each->cluster());
            m_allSites.remove(each->cluster());
        }
    }
    // The view changes first, or the stack would show each neighbour in turn and set it polling.
    if (m_dashboards.isEmpty()) {
        m_wayBack.clear();
        showWelcome();
    } else if (!dashboard() || !leaving.contains(dashboard())) {
        if (leaving.contains(m_wayBack))
            m_wayBack = m_allSitesPage;
        showView(m_stack->currentWidget());
    } else if (m_dashboards.size() == 1) {
        showSite(*dashboards().constFirst());
    } else {
        showAllSites();
    }
    for (const QPointer<Dashboard> &each : leaving)
        delete each.data();
}

void MainWindow::signIn(Cluster &cluster)
{
    if (cluster.state() == Cluster::State::Offline)
        cluster.open(prompterFor(cluster));
}

Prompter MainWindow::prompterFor(Cluster &cluster)
{
    return m_prompter ? m_prompter : m_prompts.prompterFor(cluster);
}

// Also brings the title and the menus up to date with the sites that are connected.
void MainWindow::showView(QWidget *view)
{
    m_stack->setCurrentWidget(view);
    if (view == m_welcome) {
        m_welcome->setWayBack(viewName(m_wayBack));
        setWindowTitle(tr("Cloister"));
    } else {
        m_wayBack = view;
        const bool isSimulated =
            dashboard() ? dashboard()->cluster().site().isSimulated() : m_allSites.areAllSimulated();
        setWindowTitle(tr("%1 — Cloister").arg(markedLabel(viewName(view), isSimulated)));
    }
    m_menus->followView();
}

QString MainWindow::viewName(const QWidget *view) const
{
    if (const auto *site = qobject_cast<const Dashboard *>(view))
        return m_allSites.label(site->cluster());
    return view == m_allSitesPage ? tr("All sites") : QString();
}

} // namespace cloister
