#include "widgets/window/MainWindow.h"

#include "cluster/workshop/Packs.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/StackScrollArea.h"
#include "widgets/sites/AllSitesPage.h"
#include "widgets/sites/WelcomePage.h"
#include "widgets/window/Dashboard.h"
#include "widgets/window/DemoTours.h"
#include "widgets/window/LeaveDialog.h"
#include "widgets/window/PreflightBar.h"
#include "widgets/window/SiteFileActions.h"
#include "widgets/window/SnapshotView.h"
#include "widgets/window/WindowMenus.h"
#include "widgets/workshop/SiteOpener.h"

#include <QMessageBox>
#include <QScreen>
#include <QStackedWidget>

namespace cloister {

MainWindow::MainWindow(const Sites &sites)
    : m_sites(sites)
    , m_open(sites, this)
    , m_stack(new QStackedWidget)
    , m_siteFiles(new SiteFileActions(*this, sites))
    , m_opener(new SiteOpener(sites, *this))
{
    Theme::instance();
    setWindowIcon(QIcon(":/icons/cloister.svg"));
    m_menus = new WindowMenus(*this, sites);
    setCentralWidget(new StackScrollArea(m_stack));
    addToolBar(new PreflightBar(m_open, sites));
    setMinimumSize(640, 400);
    connect(&m_open, &OpenSites::opened, this, &MainWindow::adopt);
    connect(&m_open, &OpenSites::wasOpenAlready, this,
            [this](Dashboard *known, const QString &page) { showSite(*known, page); });
    connect(&m_open, &OpenSites::failed, this, &MainWindow::reportFailure);
    connect(m_opener, &SiteOpener::failed, this, &MainWindow::reportFailure);
    connect(m_opener, &SiteOpener::ready, this, [this](const Site &site, const QString &typed, const QString &page) {
        showWelcome();
        connectTo(site, typed, page);
    });
    new DemoTours(*this, m_open, sites);
    connect(m_siteFiles, &SiteFileActions::sitesChanged, this, [this] { showView(m_stack->currentWidget()); });
    // The frame's size is not known until the window is shown.
    constexpr QMargins frame(4, 36, 4, 4);
    resize(QSize(1280, 720).boundedTo(screen()->availableSize().shrunkBy(frame)));
}

// That page refers to a member, and children outlive members.
MainWindow::~MainWindow()
{
    hide();
    delete m_allSitesPage;
}

void MainWindow::start(const StartupRequest &opening)
{
    if (!opening.snapshot) {
        showWelcome();
        if (opening.isAskedFor && namesPack(opening.typed)) // Once there is a window for its question to stand on
            QTimer::singleShot(0, this, [this, opening] { m_opener->open(opening.typed, opening.page); });
        else if (opening.isAskedFor)
            openSite(opening.typed, opening.page);
        else
            greet();
        return;
    }
    m_snapshot = new SnapshotView(opening.site, *opening.snapshot, m_sites);
    const auto signIn = [this, site = opening.site, typed = opening.typed, page = opening.page](bool attended) {
        m_snapshot->showSigningIn();
        connectTo(site, typed, page, attended);
    };
    connect(m_snapshot, &SnapshotView::signInRequested, this, [signIn] { signIn(true); });
    connect(m_snapshot, &SnapshotView::siteMenuOpening, m_menus, &WindowMenus::fillSiteMenu);
    m_stack->addWidget(m_snapshot);
    showView(m_snapshot);
    if (opening.isAskedFor || !opening.snapshot->loginAsks)
        signIn(opening.isAskedFor);
    else
        m_snapshot->offerSignIn();
}

void MainWindow::greet()
{
    if (!Sites::isFirstStart() || Sites::isOnACluster())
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

void MainWindow::leave(const Dashboards &leaving)
{
    QStringList typed;
    for (const QPointer<Dashboard> &each : leaving)
        typed << (each ? each->typed() : QString());
    dismiss(leaving, [typed] {
        if (typed.contains(siteLeftOpen()))
            setSiteLeftOpen({});
    });
}

void MainWindow::dismiss(const Dashboards &leaving, const std::function<void()> &then)
{
    askToLeave(*this, leaving, [this, leaving, then] {
        // Not from inside one of a dashboard's own callbacks.
        QTimer::singleShot(0, this, [this, leaving, then] {
            removeDashboards(leaving);
            then();
        });
    });
}

void MainWindow::showWelcome(const std::optional<Failure> &failure)
{
    showView(welcome());
    m_welcome->showChoices(failure);
    m_welcome->showConnecting(m_open.namesSigningIn());
}

void MainWindow::showAllSites()
{
    showView(allSitesPage());
}

void MainWindow::showSite(Dashboard &dashboard, const QString &page, const QString &key)
{
    if (page == AllSitesPage::pageName) {
        showAllSites();
        return;
    }
    if (page == SiteFileActions::pageName)
        m_siteFiles->discover(dashboard.cluster());
    const bool turnsPage = !page.isEmpty() && page != SiteFileActions::pageName;
    if (turnsPage)
        dashboard.showPage(page, key);
    showView(&dashboard);
    if (turnsPage)
        dashboard.currentPage()->setFocus();
}

void MainWindow::refresh() const
{
    if (const Dashboard *current = dashboard())
        current->refresh();
    else
        allSites().refresh();
}

Dashboard *MainWindow::dashboard() const
{
    return qobject_cast<Dashboard *>(m_stack->currentWidget());
}

bool MainWindow::isShowingAllSites() const
{
    return isShowing(m_allSitesPage);
}

bool MainWindow::isShowing(const QWidget *view) const
{
    return view && m_stack->currentWidget() == view;
}

bool MainWindow::isReady() const
{
    if (const Dashboard *current = dashboard())
        return current->currentPage()->isReady() || !current->cluster().isOnline();
    return isShowingAllSites() && m_allSitesPage->isReady();
}

void MainWindow::showEvent(QShowEvent * /*event*/)
{
    if (m_stack->count() == 0)
        showWelcome();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    const QList<Dashboard *> all = dashboards();
    if (std::ranges::any_of(all, [](const Dashboard *each) { return wouldAskToLeave(*each); })) {
        event->ignore();
        dismiss({all.begin(), all.end()}, [this] { close(); });
    }
}

WelcomePage *MainWindow::welcome()
{
    if (m_welcome)
        return m_welcome;
    m_welcome = new WelcomePage(m_sites);
    m_stack->addWidget(m_welcome);
    connect(m_welcome, &WelcomePage::chosen, this, [this](const QString &site) { m_opener->open(site); });
    connect(m_welcome, &WelcomePage::packRequested, m_opener, &SiteOpener::chooseFile);
    connect(m_welcome, &WelcomePage::addRequested, m_siteFiles, &SiteFileActions::add);
    connect(m_siteFiles, &SiteFileActions::sitesChanged, m_welcome, &WelcomePage::listSites);
    connect(m_welcome, &WelcomePage::demosChosen, this, &MainWindow::openDemos);
    connect(m_welcome, &WelcomePage::backRequested, this, [this] { showView(m_wayBack); });
    connect(m_welcome, &WelcomePage::cancelled, this, [this] {
        m_open.cancelLogins();
        showWelcome();
    });
    return m_welcome;
}

AllSitesPage *MainWindow::allSitesPage()
{
    if (m_allSitesPage)
        return m_allSitesPage;
    m_allSitesPage = new AllSitesPage(m_open.all());
    m_stack->addWidget(m_allSitesPage);
    connect(m_allSitesPage, &AllSitesPage::connectRequested, this, [this] { showWelcome(); });
    connect(m_allSitesPage, &AllSitesPage::siteMenuOpening, m_menus, &WindowMenus::fillSiteMenu);
    connect(m_allSitesPage, &AllSitesPage::signInRequested, this, [this](int siteKey) {
        if (Cluster *cluster = allSites().withKey(siteKey))
            m_open.signIn(*cluster);
    });
    connect(m_allSitesPage, &AllSitesPage::pageRequested, this,
            [this](int siteKey, const QString &page, const QString &key) {
                if (Dashboard *chosen = m_open.withKey(siteKey))
                    showSite(*chosen, page, key);
            });
    return m_allSitesPage;
}

void MainWindow::connectTo(const Site &site, const QString &typed, const QString &page, bool attended)
{
    m_open.open(site, typed, page, attended);
    if (m_welcome)
        m_welcome->showConnecting(m_open.namesSigningIn());
}

void MainWindow::adopt(Dashboard *added, const QString &page)
{
    m_stack->addWidget(added);
    connect(added, &Dashboard::siteMenuOpening, m_menus, &WindowMenus::fillSiteMenu);
    if (m_snapshot)
        replaceSnapshot(*added, page);
    else if (isShowing(m_welcome))
        showSite(*added, page);
    else // Someone who went back to another site meanwhile may be typing there
        showView(m_stack->currentWidget());
}

// Old figures are better than none for the moment that new ones take, but must not keep the user from the site.
void MainWindow::replaceSnapshot(Dashboard &live, const QString &page)
{
    const auto replace = [this, guard = QPointer(&live), page] {
        if (guard && m_snapshot)
            showSite(*guard, page);
    };
    if (!page.isEmpty() && page != u"overview") {
        replace();
        return;
    }
    connect(&live.cluster().nodes(), &Feed::changed, m_snapshot, replace);
    QTimer::singleShot(3s, m_snapshot, replace);
    live.cluster().nodes().refresh();
}

void MainWindow::reportFailure(const Failure &why)
{
    if (m_snapshot)
        m_snapshot->offerSignIn(why);
    else if (isShowing(m_welcome))
        showWelcome(why);
    else
        makeMessageBox(this, why.text())->open();
    emit connectingFailed(why);
}

void MainWindow::removeDashboards(const Dashboards &leaving)
{
    for (const QPointer<Dashboard> &each : leaving) {
        if (each)
            m_open.forget(*each);
    }
    // The view changes first, or the stack would show each neighbour in turn and set it polling.
    if (dashboards().isEmpty()) {
        m_wayBack.clear();
        showWelcome();
    } else if (!dashboard() || !leaving.contains(dashboard())) {
        if (leaving.contains(m_wayBack))
            m_wayBack = allSitesPage();
        showView(m_stack->currentWidget());
    } else if (dashboards().size() == 1) {
        showSite(*dashboards().constFirst());
    } else {
        showAllSites();
    }
    for (const QPointer<Dashboard> &each : leaving)
        delete each.data();
}

// Also brings the title and the menus up to date with the sites that are connected.
void MainWindow::showView(QWidget *view)
{
    m_stack->setCurrentWidget(view);
    if (m_snapshot && view != m_snapshot) {
        m_wayBack.clear();
        std::exchange(m_snapshot, nullptr)->deleteLater();
    }
    if (const Dashboard *site = dashboard(); site && !site->cluster().site().isSimulated())
        setSiteLeftOpen(site->typed());
    if (view == m_welcome) {
        m_welcome->setWayBack(viewName(m_wayBack));
        setWindowTitle(tr("Cloister"));
    } else {
        m_wayBack = view;
        const bool isSimulated = dashboard() ? dashboard()->cluster().site().isSimulated()
                                             : isShowingAllSites() && allSites().areAllSimulated();
        setWindowTitle(tr("%1 — Cloister").arg(markedLabel(viewName(view), isSimulated)));
    }
    m_menus->followView();
}

QString MainWindow::viewName(const QWidget *view) const
{
    if (const auto *site = qobject_cast<const Dashboard *>(view))
        return allSites().label(site->cluster());
    if (const auto *snapshot = qobject_cast<const SnapshotView *>(view))
        return tr("%1 (not live)").arg(snapshot->siteName());
    return view ? tr("All sites") : QString();
}

} // namespace cloister
