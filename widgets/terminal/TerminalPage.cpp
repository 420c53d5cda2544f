#include "widgets/terminal/TerminalPage.h"

#include "cluster/software/Sdks.h"
#include "cluster/terminal/TerminalSession.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"
#include "widgets/gpus/GpusPage.h"
#include "widgets/parts/Dialogs.h"
#include "widgets/parts/StateView.h"
#include "widgets/terminal/TerminalView.h"

#include <QGridLayout>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace cloister {

namespace {

bool holdsOpenJob(const TerminalSession *session)
{
    return session->holdsJob() && session->isRunning();
}

} // namespace

TerminalPage::TerminalPage(Cluster &cluster, GpuWatch &gpus)
    : Page(cluster, tr("Terminal"))
    , m_gpus(gpus)
    , m_tabs(new QTabWidget)
    , m_newShell(makeMenuButton(tr("New terminal"), "newTerminal", [this](QMenu &menu) { listPlaces(menu); }))
    , m_showCharts(makeButton(tr("Charts alongside"), "chartsBeside", "tab"))
    , m_state(new StateView(m_tabs))
    , m_sides(new QSplitter)
{

    setRole(m_newShell, "cornerMenu");
    m_tabs->setMovable(true);
    // The buttons stay in the corner when there are no tabs, so they are not the tab widget's.
    auto *grid = new QGridLayout;
    grid->addWidget(m_state, 0, 0);
    QWidget *buttons = makePanel(makeRow({m_showCharts, m_newShell}));
    grid->addWidget(buttons, 0, 0, Qt::AlignTop | Qt::AlignRight);
    grid->setContentsMargins({});
    auto *room = new QWidget;
    followZoom(room, [this, room] {
        room->setFixedSize(Theme::characters(int(m_newShell->text().size() + m_showCharts->text().size()) + 14), 1);
    });
    m_tabs->tabBar()->setAccessibleName(tr("Terminals"));
    m_tabs->setCornerWidget(room);
    m_sides->addWidget(makePanel(grid));
    m_sides->setChildrenCollapsible(false);
    m_sides->setHandleWidth(gap);
    m_showCharts->setCheckable(true);
    setContent(makeColumn({m_sides}));
    connect(m_showCharts, &QPushButton::toggled, this, &TerminalPage::followCharts);
    connect(m_tabs, &QTabWidget::currentChanged, this, &TerminalPage::followCharts);
    connect(m_state, &StateView::actionClicked, this, [this] { openTerminal(loginTerminal(this->cluster())); });
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] { setFocusProxy(m_tabs->currentWidget()); });
    setFeeds({&cluster.sdks()});
}

void TerminalPage::openTerminal(const TerminalPlace &place)
{
    const QString title = fontMetrics().elidedText(place.title, Qt::ElideRight, Theme::scaled(200));
    // A kept shell takes one terminal at a time, so a second would end the first.
    for (TerminalSession *open : findChildren<TerminalSession *>()) {
        if (place.isSingle && open->isRunning() && open->command().words() == place.command.words()) {
            m_tabs->setCurrentWidget(static_cast<QWidget *>(open->parent()));
            return;
        }
    }
    auto *view = new TerminalView;
    view->setProperty("job", place.job);
    auto *session = new TerminalSession(cluster(), place.command, view);
    connect(view, &TerminalView::typed, session, &TerminalSession::write);
    connect(view, &TerminalView::gridResized, session, &TerminalSession::resize);
    connect(session, &TerminalSession::output, view, &TerminalView::feed);
    connect(session, &TerminalSession::finished, view,
            [this, session, view, title, job = place.keptJob](const Exit &exit) {
                view->finish();
                if (!job.isEmpty() && exit.kind == Exit::Kind::Lost) {
                    reenterWhenOnline(session, view, title, exit);
                    return;
                }
                showEnded(view, title, exit);
                // A job counts as running during its set-up. If that fails, srun says only that it was terminated.
                if (!job.isEmpty() && view->isVisible() && exit.kind == Exit::Kind::Exited && !exit.succeeded()) {
                    cluster().jobs().expectChanges();
                    emit pageRequested("job", job);
                }
            });

    QPushButton *close = makeIconButton("close", tr("Close this terminal"), "closeTerminal", "link");
    connect(close, &QPushButton::clicked, this, [this, view] { closeTab(view); });
    m_tabs->setCurrentIndex(m_tabs->addTab(view, withoutMnemonics(title)));
    m_tabs->tabBar()->setTabButton(m_tabs->currentIndex(), QTabBar::RightSide, close);
    present();
    view->setFocus();
    // Once it is laid out, so that the program starts at the right size.
    QTimer::singleShot(0, session, [session, view] { session->start(view->screen().size()); });
}

void TerminalPage::showEnded(TerminalView *view, const QString &title, const Exit &exit)
{
    view->feed("\r\n" + tr("[This terminal has ended: %1]").arg(exit.text()).toUtf8() + "\r\n");
    m_tabs->setTabText(m_tabs->indexOf(view), withoutMnemonics(tr("%1 (ended)").arg(title)));
}

void TerminalPage::reenterWhenOnline(TerminalSession *session, TerminalView *view, const QString &title,
                                     const Exit &exit)
{
    view->feed(
        "\r\n"
        + tr("[The connection was lost. This shell is still running, and comes back when Cloister has reconnected.]")
              .toUtf8()
        + "\r\n");
    m_tabs->setTabText(m_tabs->indexOf(view), withoutMnemonics(tr("%1 (reconnecting)").arg(title)));
    auto *wait = new QObject(session);
    // If the connection is still up, only this terminal was lost, and no reconnection will come.
    QTimer::singleShot(3s, wait, [this, wait, view, title, exit] {
        if (!cluster().isOnline())
            return;
        wait->deleteLater();
        showEnded(view, title, exit);
    });
    connect(&cluster(), &SiteSession::stateChanged, wait, [this, wait, session, view, title] {
        if (!cluster().isOnline() || session->isRunning())
            return;
        wait->deleteLater();
        view->clear();
        m_tabs->setTabText(m_tabs->indexOf(view), withoutMnemonics(title));
        session->start(view->screen().size());
    });
}

void TerminalPage::followCharts()
{
    if (!m_charts && m_showCharts->isChecked()) {
        m_charts = new GpusPage(cluster(), m_gpus);
        m_charts->makeCompact();
        m_sides->addWidget(m_charts);
        m_sides->setSizes({width(), width()});
        connect(m_charts, &Page::pageRequested, this, &Page::pageRequested);
    }
    if (!m_charts)
        return;
    m_charts->setVisible(m_showCharts->isChecked());
    if (const QWidget *view = m_tabs->currentWidget(); view && !view->property("job").toString().isEmpty())
        m_charts->reveal(view->property("job").toString());
}

int TerminalPage::openJobCount() const
{
    return int(std::ranges::count_if(findChildren<TerminalSession *>(), holdsOpenJob));
}

void TerminalPage::present()
{
    m_newShell->setEnabled(cluster().isOnline());
    if (m_tabs->count() > 0) {
        m_state->showContent();
        return;
    }
    m_state->showMessage(
        {"terminal", tr("No terminal is open"),
         cluster().takesJobs() ? tr("For a prompt on a compute node, start a job.") : QString(),
         cluster().isOnline() ? tr("Open a terminal on %1").arg(cluster().identity().shortHostName()) : QString()});
}

void TerminalPage::listPlaces(QMenu &menu)
{
    const auto offer = [this, &menu](const QString &text, const TerminalPlace &place) {
        menu.addAction(withoutMnemonics(text), this, [this, place] { openTerminal(place); });
    };
    offer(tr("On %1").arg(cluster().identity().shortHostName()), loginTerminal(cluster()));
    for (const Node &node : cluster().site().nodes) {
        if (node.role != Node::Role::Compute && !cluster().isConnectedTo(node))
            offer(tr("On %1 (%2)").arg(node.name, roleText(node).toLower()), hostTerminal(node));
    }
    menu.addSeparator();
    for (const PoplarSdk &sdk : cluster().sdks().value()) {
        for (const QString &framework : sdk.frameworks + QStringList{QString()}) {
            const TerminalPlace place = sdkTerminal(cluster(), sdk, framework);
            offer(place.title, place);
        }
    }
    menu.addSeparator();
    const qsizetype mostEntries = menu.actions().size() + 30;
    for (const Job &job : cluster().myJobs().value()) {
        if (!job.isRunning() || menu.actions().size() > mostEntries)
            continue;
        if (cluster().workbenches()) {
            offer(tr("In %1").arg(job.name), jobTerminal(cluster(), job));
            continue;
        }
        if (job.isKeptShell())
            offer(tr("Re-enter job %1").arg(jobTitle(job)), jobTerminal(cluster(), job));
        offer(tr("A new shell in job %1").arg(jobTitle(job)), jobTerminal(cluster(), job, true));
    }
}

void TerminalPage::closeTab(QWidget *tab)
{
    const auto close = [this, tab] {
        m_tabs->removeTab(m_tabs->indexOf(tab));
        tab->deleteLater();
        cluster().jobs().expectChanges();
        present();
    };
    if (holdsOpenJob(tab->findChild<TerminalSession *>()))
        confirm(this, tr("Close this terminal?"), tr("Its job ends, and its GPUs are released."), tr("End the job"),
                tr("Keep it"), close);
    else
        close();
}

} // namespace cloister
