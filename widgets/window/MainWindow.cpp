#include "widgets/window/MainWindow.h"

#include "model/Text.h"
#include "widgets/Launch.h"
#include "widgets/pages/WelcomePage.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/window/Dashboard.h"
#include "widgets/window/LeaveDialog.h"
#include "widgets/window/PromptDialog.h"

#include <QAction>
#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QMargins>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QStackedWidget>
#include <QWidget>

#include <utility>

namespace cloister {

MainWindow::MainWindow(const Sites &sites)
    : m_sites(sites)
    , m_prompter(std::bind_front(&MainWindow::askInDialog, this))
    , m_stack(new QStackedWidget)
{
    Theme::instance();
    setWindowIcon(QIcon(":/icons/cloister.svg"));
    m_welcome = new WelcomePage(sites);
    m_stack->addWidget(m_welcome);
    setCentralWidget(m_stack);
    addMenus();
    // The frame's size is not known until the window is shown.
    constexpr QMargins frame(4, 36, 4, 4);
    resize(QSize(1280, 720).boundedTo(screen()->availableSize().shrunkBy(frame)));
    setWindowTitle(tr("Cloister"));
    connect(m_welcome, &WelcomePage::chosen, this, [this](const QString &site) { openSite(site); });
    connect(m_welcome, &WelcomePage::cancelled, this, [this] { showWelcome(); });
}

MainWindow::~MainWindow() = default;

void MainWindow::openSite(const QString &typed, const QString &page)
{
    const auto site = m_sites.resolve(typed);
    if (!site) {
        showWelcome(site.error());
        return;
    }
    m_welcome->showConnecting(site->name);
    m_connecting = std::make_unique<Cluster>(*site, m_sites);
    // Queued, as the cluster may be deleted or handed on.
    const auto follow = [this, typed, page] {
        if (m_connecting && m_connecting->isOnline())
            showDashboard(typed, page);
        else if (m_connecting && m_connecting->failure())
            showWelcome(m_connecting->failure());
    };
    connect(m_connecting.get(), &Cluster::stateChanged, this, follow, Qt::QueuedConnection);
    m_connecting->open(m_prompter);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (m_dashboard && (!m_dashboard->workInProgress().isEmpty() || !m_dashboard->keptJobs().isEmpty())) {
        event->ignore();
        leaveSite([this] { close(); });
    }
}

void MainWindow::addMenus()
{
    QMenu *file = menuBar()->addMenu(tr("&File"));
    m_siteActions << file->addAction(tr("Start a &job…"), Qt::CTRL | Qt::SHIFT | Qt::Key_J, this,
                                     [this] { m_dashboard->showPage("job-wizard"); })
                  << file->addAction(tr("New &environment…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this,
                                     [this] { m_dashboard->showPage("env-wizard"); });
    file->addSeparator();
    m_siteActions << file->addAction(tr("&Switch site…"), this, [this] { leaveSite([] {}); });
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close)->setMenuRole(QAction::QuitRole);
    addViewMenu();
    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Cloister"), this, [this] {
        QMessageBox::about(this, tr("About Cloister"),
                           tr("Cloister %1, a dashboard for accelerator clusters.\nFree software under the GNU GPL, "
                              "version 3 or later.")
                               .arg(QApplication::applicationVersion()));
    });
    for (QAction *action : std::as_const(m_siteActions))
        action->setEnabled(false);
}

void MainWindow::addViewMenu()
{
    QMenu *view = menuBar()->addMenu(tr("&View"));
    const QStringList titles{tr("&Overview"), tr("&Nodes"),        tr("&Jobs"),     tr("&GPUs"),
                             tr("&Storage"),  tr("&Environments"), tr("&Terminal"), tr("&Learn")};
    for (int index = 0; index < titles.size(); ++index) {
        m_siteActions << view->addAction(titles[index], Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index), this,
                                         [this, index] {
                                             m_dashboard->showPage(Dashboard::pageNames().at(index));
                                             m_dashboard->currentPage()->setFocus();
                                         });
    }
    view->addSeparator();
    m_siteActions << view->addAction(tr("&Refresh"), Qt::Key_F5, this, [this] { m_dashboard->refresh(); })
                  << view->addAction(tr("A&ctivity"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, this,
                                     [this] { m_dashboard->toggleActivity(); });

    addAlertsMenu(*view);
    QMenu *appearance = view->addMenu(tr("&Appearance"));
    auto *schemes = new QActionGroup(this);
    for (const auto &[scheme, title] :
         {std::pair(Qt::ColorScheme::Unknown, tr("As the &system")), std::pair(Qt::ColorScheme::Light, tr("&Light")),
          std::pair(Qt::ColorScheme::Dark, tr("&Dark"))}) {
        QAction *action =
            schemes->addAction(appearance->addAction(title, this, [scheme] { Theme::instance().choose(scheme); }));
        action->setCheckable(true);
        action->setChecked(scheme == Theme::instance().choice());
    }
}

void MainWindow::addAlertsMenu(QMenu &view)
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
                makeMessageBox(this, saved.error().text())->open();
        });
    }
}

void MainWindow::showDashboard(const QString &typed, const QString &page)
{
    m_connecting->disconnect(this);
    const Site site = m_connecting->site();
    m_dashboard = new Dashboard(std::move(m_connecting));
    if (!page.isEmpty())
        m_dashboard->showPage(page);
    m_stack->setCurrentIndex(m_stack->addWidget(m_dashboard));
    setWindowTitle((site.isSimulated() ? tr("%1 (simulated) — Cloister") : tr("%1 — Cloister")).arg(site.name));
    for (QAction *action : std::as_const(m_siteActions))
        action->setEnabled(true);
    connect(m_dashboard, &Dashboard::siteMenuOpening, this,
            [this](QMenu *menu) { menu->addAction(tr("Switch site…"), this, [this] { leaveSite([] {}); }); });
    connect(m_dashboard, &Dashboard::signInRequested, this, [this] { m_dashboard->cluster().open(m_prompter); });
    // A full home folder, which is why many open Cloister, must not get in the way.
    if (!site.isSimulated())
        Sites::remember(typed);
}

void MainWindow::showWelcome(const std::optional<Failure> &failure)
{
    qDeleteAll(findChildren<PromptDialog *>());
    delete std::exchange(m_dashboard, nullptr);
    m_welcome->showChoices(failure);
    setWindowTitle(tr("Cloister"));
    for (QAction *action : std::as_const(m_siteActions))
        action->setEnabled(false);
    if (failure)
        emit connectingFailed(*failure);
    m_connecting.reset();
}

void MainWindow::leaveSite(const std::function<void()> &then)
{
    askToLeave(*m_dashboard, [this, then] {
        // Not from inside one of the dashboard's own callbacks.
        QTimer::singleShot(0, this, [this, then] {
            showWelcome();
            then();
        });
    });
}

void MainWindow::askInDialog(const Prompt &prompt, const std::function<void(const Answers &)> &reply)
{
    auto *dialog = new PromptDialog(prompt, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::finished, this, [dialog, reply] { reply(dialog->answers()); });
    dialog->open();
}

} // namespace cloister
