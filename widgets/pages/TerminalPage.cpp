#include "widgets/pages/TerminalPage.h"

#include "cluster/TerminalSession.h"
#include "model/Text.h"
#include "widgets/parts/StateView.h"
#include "widgets/terminal/TerminalView.h"

#include <QTabBar>
#include <QTabWidget>

namespace cloister {

namespace {

bool holdsOpenJob(const TerminalSession *session)
{
    return session->holdsJob() && session->isRunning();
}

} // namespace

TerminalPage::TerminalPage(Cluster &cluster)
    : Page(cluster, tr("Terminal"))
    , m_tabs(new QTabWidget)
    , m_newShell(makeButton(tr("New terminal"), "newTerminal", "quiet"))
    , m_state(new StateView(m_tabs))
{
    m_newShell->setIcon(themedIcon("plus"));
    m_tabs->setMovable(true);
    m_tabs->setCornerWidget(m_newShell);
    setContent(makeColumn({m_state}));
    connect(m_newShell, &QPushButton::clicked, this, &TerminalPage::openLoginShell);
    connect(m_state, &StateView::actionClicked, this, &TerminalPage::openLoginShell);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] { setFocusProxy(m_tabs->currentWidget()); });
}

void TerminalPage::openTerminal(const QString &title, const Command &command)
{
    auto *view = new TerminalView;
    auto *session = new TerminalSession(cluster(), command, view);
    connect(view, &TerminalView::typed, session, &TerminalSession::write);
    connect(view, &TerminalView::gridResized, session, &TerminalSession::resize);
    connect(session, &TerminalSession::output, view, &TerminalView::feed);
    connect(session, &TerminalSession::finished, view, [this, view, title](const Exit &exit) {
        view->finish();
        view->feed("\r\n" + tr("[This terminal has ended: %1]").arg(exit.text()).toUtf8() + "\r\n");
        m_tabs->setTabText(m_tabs->indexOf(view), withoutMnemonics(tr("%1 (ended)").arg(title)));
    });

    QPushButton *close = makeButton({}, "closeTerminal", "link");
    close->setIcon(themedIcon("close"));
    close->setAccessibleName(tr("Close this terminal"));
    connect(close, &QPushButton::clicked, this, [this, view] { closeTab(view); });
    m_tabs->setCurrentIndex(m_tabs->addTab(view, withoutMnemonics(title)));
    m_tabs->tabBar()->setTabButton(m_tabs->currentIndex(), QTabBar::RightSide, close);
    present();
    view->setFocus();
    // Once it is laid out, so that the program starts at the right size.
    QTimer::singleShot(0, session, [session, view] { session->start(view->screen().size()); });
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
        {"terminal", tr("No terminal is open"), tr("For a prompt on a GPU node, start a job."),
         cluster().isOnline() ? tr("Open a terminal on %1").arg(cluster().identity().shortHostName()) : QString()});
}

void TerminalPage::openLoginShell()
{
    openTerminal(cluster().identity().shortHostName(), {});
}

void TerminalPage::closeTab(QWidget *tab)
{
    const auto close = [this, tab] {
        m_tabs->removeTab(m_tabs->indexOf(tab));
        tab->deleteLater();
        cluster().expectJobChanges();
        present();
    };
    if (holdsOpenJob(tab->findChild<TerminalSession *>()))
        confirm(this, tr("Close this terminal?"), tr("Its job ends, and its GPUs are released."), tr("End the job"),
                tr("Keep it"), close);
    else
        close();
}

} // namespace cloister
