#include "widgets/window/WindowMenus.h"

#include "base/Text.h"
#include "widgets/finder/Finder.h"
#include "widgets/help/HelpWindow.h"
#include "widgets/login/DoctorDialog.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/window/Dashboard.h"
#include "widgets/window/EditMenu.h"
#include "widgets/window/MainWindow.h"
#include "widgets/window/SiteFileActions.h"
#include "widgets/window/StandardActions.h"
#include "widgets/workshop/PackMaker.h"
#include "widgets/workshop/SiteOpener.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>

namespace cloister {

WindowMenus::WindowMenus(MainWindow &window, const Sites &sites)
    : QObject(&window)
    , m_window(window)
    , m_sites(sites)
    , m_views(new QActionGroup(this))
{
    addFileMenu();
    window.menuBar()->addMenu(new EditMenu(&window));
    addViewMenu();
    addSitesMenu();
    addHelpMenu();
}

void WindowMenus::addHelpMenu()
{
    QMenu *help = m_window.menuBar()->addMenu(tr("&Help"));
    addHelpActions(*help, m_window);
    help->addAction(tr("&Check a site…"), Qt::CTRL | Qt::SHIFT | Qt::Key_D, this, [this] {
        const Dashboard *inView = m_window.dashboard();
        (new DoctorDialog(m_window.allSites(), inView ? &inView->cluster() : nullptr, &m_window))->open();
    });
    addPageAction(*help, "preflight", tr("Pre-&flight check"), QKeyCombination::fromCombined(0));
    connect(help, &QMenu::aboutToShow, this, &WindowMenus::followTitles);
    help->addAction(tr("&About Cloister"), this, &WindowMenus::showAbout)->setMenuRole(QAction::AboutRole);
}

void WindowMenus::fillSiteMenu(QMenu *menu)
{
    const AllSites &sites = m_window.allSites();
    const auto label = [&sites](const Dashboard *dashboard) {
        return withoutMnemonics(sites.label(dashboard->cluster()));
    };
    menu->clear();
    menu->addAction(m_allSites);
    QList<Dashboard *> demos;
    for (Dashboard *dashboard : m_window.dashboards()) {
        const Cluster &cluster = dashboard->cluster();
        const QString text = markedLabel(label(dashboard), cluster.site().isSimulated());
        QAction *action = menu->addAction(cluster.isOnline() ? text : tr("%1 (not connected)").arg(text), dashboard,
                                          [this, dashboard] { m_window.showSite(*dashboard); });
        m_views->addAction(action)->setCheckable(true);
        action->setChecked(dashboard == m_window.dashboard());
        if (cluster.site().isSimulated())
            demos << dashboard;
    }
    menu->addSeparator();
    menu->addAction(m_connect);
    if (Dashboard *current = m_window.dashboard())
        menu->addAction(tr("&Disconnect from %1").arg(label(current)), current,
                        [this, current] { m_window.leave({current}); });
    if (!demos.isEmpty() && demos != QList{m_window.dashboard()})
        menu->addAction(
            tr("C&lose the demos"), this,
            [this, guarded = MainWindow::Dashboards(demos.begin(), demos.end())] { m_window.leave(guarded); });
}

void WindowMenus::followView()
{
    const bool hasSites = !m_window.dashboards().isEmpty();
    for (QAction *action : std::as_const(m_dashboardActions))
        action->setEnabled(m_window.dashboard() != nullptr);
    followTitles();
    for (QAction *action : std::as_const(m_steps))
        action->setEnabled(hasSites);
    m_refresh->setEnabled(m_window.dashboard() || m_window.isShowingAllSites());
    m_allSites->setEnabled(hasSites);
    m_allSites->setChecked(m_window.isShowingAllSites());
    m_connect->setText(hasSites ? tr("&Connect to another site…") : tr("&Connect to a site…"));
}

// A page's title depends on the site, and not every site has every page.
void WindowMenus::followTitles()
{
    const Dashboard *dashboard = m_window.dashboard();
    for (QAction *action : std::as_const(m_dashboardActions)) {
        const QStringList page = action->data().toStringList();
        if (page.isEmpty())
            continue;
        const QString title = dashboard ? dashboard->titleOf(page[0]) : QString();
        const bool isUsual = title.isEmpty() || QString(page[1]).remove(u'&').startsWith(title);
        action->setText(isUsual ? page[1] : title + (page[1].endsWith(u'…') ? u"…"_s : QString()));
        action->setEnabled(!title.isEmpty());
    }
}

void WindowMenus::addPageAction(QMenu &menu, const QString &page, const QString &usualTitle, QKeyCombination key)
{
    m_dashboardActions << menu.addAction(usualTitle, key, this, [this, page] {
        m_window.dashboard()->showPage(page);
        m_window.dashboard()->currentPage()->setFocus();
    });
    m_dashboardActions.last()->setData(QStringList{page, usualTitle});
    // The finder shows these, and searches them.
    const QMap<QString, QString> topics{
        {"job-wizard", tr("Batch, sweep or GPU shell")},  {"jobs", tr("The queue, history and usage")},
        {"storage", tr("Quotas and disk space")},         {"environments", tr("Python and conda packages")},
        {"files", tr("Edit, upload, download and sync")}, {"learn", tr("Lessons")}};
    m_dashboardActions.last()->setStatusTip(topics.value(page));
}

void WindowMenus::addFileMenu()
{
    QMenu *file = m_window.menuBar()->addMenu(tr("&File"));
    addPageAction(*file, "job-wizard", tr("Start a &job…"), Qt::CTRL | Qt::SHIFT | Qt::Key_J);
    addPageAction(*file, "env-wizard", tr("New &environment…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    file->addSeparator();
    file->addAction(tr("&Open a workshop pack…"), &m_window.opener(), &SiteOpener::chooseFile);
    m_dashboardActions << file->addAction(tr("&Make a workshop pack…"), this, &WindowMenus::makePack);
    file->addSeparator();
    addClosingActions(*file, m_window);
}

// These actions are the window's, so their keys work whichever menus hold them. A terminal lets all of them through.
void WindowMenus::addSitesMenu()
{
    m_allSites = m_window.addAction(tr("&All sites"), Qt::CTRL | Qt::Key_0, &m_window, &MainWindow::showAllSites);
    m_views->addAction(m_allSites)->setCheckable(true);
    m_connect =
        m_window.addAction(QString(), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this] { m_window.showWelcome(); });
    m_steps << m_window.addAction(tr("&Next site"), Qt::CTRL | Qt::SHIFT | Qt::Key_PageDown, this,
                                  [this] { stepThroughSites(1); })
            << m_window.addAction(tr("&Previous site"), Qt::CTRL | Qt::SHIFT | Qt::Key_PageUp, this,
                                  [this] { stepThroughSites(-1); });

    QMenu *menu = m_window.menuBar()->addMenu(tr("&Sites"));
    menu->addActions(QList{m_allSites, m_connect} + m_steps); // macOS hides a menu that is empty
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        fillSiteMenu(menu);
        menu->addSeparator();
        m_window.siteFiles().addTo(*menu);
        menu->addSeparator();
        menu->addActions(m_steps);
    });
}

void WindowMenus::addViewMenu()
{
    QMenu *view = m_window.menuBar()->addMenu(tr("&View"));
    view->addAction(tr("Go to anyt&hing…"), Qt::CTRL | Qt::Key_K, this, &WindowMenus::openFinder);
    view->addSeparator();
    const QStringList titles{tr("&Overview"), tr("&Nodes"),        tr("&Jobs"),     tr("&GPUs"),
                             tr("&Storage"),  tr("&Environments"), tr("&Terminal"), tr("A&pps")};
    for (int index = 0; index < titles.size(); ++index)
        addPageAction(*view, Dashboard::sidebarNames().at(index), titles[index],
                      Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
    addPageAction(*view, "files", tr("F&iles"), Qt::CTRL | Qt::SHIFT | Qt::Key_F);
    addPageAction(*view, "learn", tr("&Learn"), Qt::CTRL | Qt::SHIFT | Qt::Key_K);
    addPageAction(*view, "class", tr("Class &view"), Qt::CTRL | Qt::Key_9);
    connect(view, &QMenu::aboutToShow, this, &WindowMenus::followTitles);
    view->addSeparator();
    m_refresh = view->addAction(tr("&Refresh"), &m_window, &MainWindow::refresh);
    m_refresh->setShortcuts(standardKeys(QKeySequence::Refresh, Qt::Key_F5));
    m_dashboardActions << view->addAction(tr("A&ctivity"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, this,
                                          [this] { m_window.dashboard()->toggleActivity(); });

    addAlertsMenu(*view);
    view->addSeparator();
    addDisplayActions(*view, m_window);
}

void WindowMenus::addAlertsMenu(QMenu &view)
{
    QMenu *menu = view.addMenu(tr("Tell &me when a job"));
    const QStringList titles{tr("&Starts"), tr("&Ends"), tr("&Fails"), tr("Has 10 &minutes left"),
                             tr("Holds &idle GPUs")};
    for (int index = 0; index < titles.size(); ++index) {
        const auto kind = static_cast<Alert::Kind>(index);
        QAction *action = menu->addAction(titles[index]);
        action->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, action, [action, kind] { action->setChecked(!JobAlerts::isMuted(kind)); });
        connect(action, &QAction::triggered, this, [this, kind](bool wanted) {
            if (const auto saved = JobAlerts::setMuted(kind, !wanted); !saved)
                makeMessageBox(&m_window, saved.error().text())->open();
        });
    }
}

void WindowMenus::stepThroughSites(int step)
{
    const QList<Dashboard *> all = m_window.dashboards();
    const qsizetype current = all.indexOf(m_window.dashboard());
    const qsizetype from = current < 0 && step < 0 ? 0 : current;
    m_window.showSite(*all[(from + step + all.size()) % all.size()]);
}

void WindowMenus::openFinder()
{
    const QPointer<Dashboard> dashboard = m_window.dashboard();
    const ShowPage show = [dashboard](const QString &page, const QString &key) {
        if (dashboard)
            dashboard->showPage(page, key);
    };
    const auto fromText = [dashboard, show](const QString &text) {
        return dashboard ? destinationsTyped(text, dashboard->cluster(), show) : QList<Destination>();
    };
    auto *finder = new Finder(fromText, &m_window);
    const auto gather = [finder, dashboard, show, actions = destinationsIn(*m_window.menuBar())] {
        finder->setKnown(dashboard ? destinationsOn(dashboard->cluster(), show) + actions
                                         + nodeDestinations(dashboard->cluster(), show)
                                   : actions);
    };
    gather();
    if (dashboard && dashboard->cluster().takesJobs() && !dashboard->cluster().history().isSettled()) {
        connect(&dashboard->cluster().history(), &Feed::changed, finder, gather);
        dashboard->cluster().history().refresh();
    }
    finder->open();
}

void WindowMenus::makePack()
{
    if (Cluster &cluster = m_window.dashboard()->cluster(); cluster.isOnline())
        (new PackMaker(cluster, m_sites, &m_window))->open();
    else
        makeMessageBox(&m_window, tr("Log in first. A pack is made from your own working set-up."))->open();
}

void WindowMenus::showAbout()
{
    const QString text =
        tr("Cloister %1, a dashboard for accelerator clusters.\nFree software under the GNU GPL, version 3 or later.");
    QMessageBox *box = makeMessageBox(&m_window, text.arg(QApplication::applicationVersion()));
    box->setWindowTitle(tr("About Cloister"));
    box->setIconPixmap(m_window.windowIcon().pixmap(Theme::scaled(64)));
    box->open();
}

} // namespace cloister
