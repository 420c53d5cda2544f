#include "widgets/desktop/DesktopPanel.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/apps/AppWording.h"
#include "widgets/desktop/DesktopView.h"
#include "widgets/files/TransferRow.h"

#include <QDropEvent>
#include <QMimeData>

namespace cloister {

namespace {

QList<QUrl> localFilesIn(const QMimeData &data)
{
    return filtered(data.urls(), &QUrl::isLocalFile);
}

} // namespace

DesktopPanel::DesktopPanel(AppController &controller, RunningApp &app)
    : m_controller(controller)
    , m_app(&app)
    , m_session(app)
    , m_view(new DesktopView(m_session))
    , m_state(new Notice)
    , m_notice(new Notice)
    , m_ownWindow(makeButton({}, "ownWindow"))
    , m_fullScreen(makeButton({}, "fullScreen"))
    , m_uploads(makeColumn({}, 2))
{
    auto *status = new AppStatus(controller);
    status->setApp(&app);
    QPushButton *more = makeMenuButton(tr("More"), "desktopMenu", [this](QMenu &menu) { fillMenu(menu); });
    m_fullScreen->setToolTip(QKeySequence(DesktopView::fullScreenKeys).toString(QKeySequence::NativeText));
    setLayout(
        makeColumn({makeRow({stretched(status), m_ownWindow, m_fullScreen, more}), stretched(m_view), m_uploads}, 4));
    // Over the picture, so that a message does not resize the desktop.
    m_view->setLayout(makeColumn({m_state, m_notice, nullptr}));
    m_view->layout()->setContentsMargins(gap, gap, gap, gap);
    setWindowTitle(tr("%1 — %2").arg(app.title(), app.origin().place.text()));
    setAcceptDrops(true);
    setFocusProxy(m_view);

    m_nextIdleCheck.setSingleShot(true);
    m_nextIdleCheck.callOnTimeout(this, &DesktopPanel::present);
    connect(&m_visibility, &VisibilityWatch::changed, &m_session, &DesktopSession::setWanted);
    connect(&m_session, &DesktopSession::stateChanged, this, &DesktopPanel::present);
    connect(m_state, &Notice::actionClicked, this, [this] {
        m_session.reconnect();
        if (m_app)
            m_app->markUsed();
    });
    connect(m_notice, &Notice::actionClicked, m_notice, &QWidget::hide);
    connect(m_ownWindow, &QPushButton::clicked, this, &DesktopPanel::windowToggled);
    connect(m_fullScreen, &QPushButton::clicked, this, &DesktopPanel::fullScreenToggled);
    connect(m_view, &DesktopView::fullScreenToggled, this, &DesktopPanel::fullScreenToggled, Qt::QueuedConnection);
    connect(m_view, &DesktopView::clipboardTooLong, this, [this] {
        m_notice->warn(tr("The text that you copied is too long for the desktop's clipboard. Save it as a file, and "
                          "drop that here."),
                       tr("Close"));
    });
    present();
}

// The view refers to the session, and children outlive members.
DesktopPanel::~DesktopPanel()
{
    delete m_view;
}

int DesktopPanel::activeUploadCount() const
{
    return int(std::ranges::count_if(findChildren<Transfer *>(), &Transfer::isActive));
}

bool DesktopPanel::event(QEvent *event)
{
    if (event->type() == QEvent::WindowStateChange || event->type() == QEvent::Show)
        present();
    return QWidget::event(event);
}

void DesktopPanel::dragEnterEvent(QDragEnterEvent *event)
{
    if (localFilesIn(*event->mimeData()).isEmpty())
        return;
    event->setDropAction(Qt::CopyAction); // After a move, the file manager would delete the original
    event->accept();
}

void DesktopPanel::dropEvent(QDropEvent *event)
{
    Cluster &cluster = m_controller.cluster();
    const QString jobFolder = m_app ? m_controller.jobOf(*m_app).value_or(Job()).folder : QString();
    const QString folder = jobFolder.isEmpty() ? cluster.identity().home : jobFolder;
    TransferRequest request{
        .direction = Transfer::Direction::Upload, .destination = folder.toUtf8(), .followsNamedLinks = true};
    for (const QUrl &file : localFilesIn(*event->mimeData()))
        request.sources << QFile::encodeName(file.toLocalFile());
    auto *transfer = new Transfer(cluster, request);
    m_uploads->addWidget(new TransferRow(transfer));
    transfer->start();
    m_notice->inform(tr("Uploading to %1").arg(folder), tr("Close"));
    QTimer::singleShot(8s, m_notice, &QWidget::hide);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void DesktopPanel::present()
{
    m_ownWindow->setText(isWindow() ? tr("Back into Cloister") : tr("Own window"));
    m_ownWindow->setHidden(isFullScreen());
    m_fullScreen->setText(isFullScreen() ? tr("Leave full screen") : tr("Full screen"));
    layout()->setContentsMargins(isWindow() ? QMargins(4, 4, 4, 4) : QMargins());
    if (!m_app || m_app->state() == RunningApp::State::Ended)
        m_state->inform(tr("The desktop has ended."));
    else if (const auto failure = m_app->failure() ? m_app->failure() : m_session.failure())
        m_state->warn(failure->text(), m_app->isOver() ? QString() : tr("Try again"));
    else if (!m_session.isConnected())
        m_state->inform(m_app->isReady()
                            ? tr("Connecting to the desktop…")
                            : tr("The connection was lost. The desktop is still running, and comes back here once "
                                 "Cloister has reconnected."));
    else if (isNearIdleEnd(*m_app))
        m_state->warn(tr("Nobody has used this desktop for a long time. %1.").arg(idleText(*m_app)), tr("Keep it"));
    else
        m_state->hide();
    if (m_app && m_app->timeUntilIdleEnd())
        m_nextIdleCheck.start(10s);
}

void DesktopPanel::fillMenu(QMenu &menu)
{
    if (!m_app)
        return;
    if (devicePixelRatio() > 1) {
        QAction *larger = menu.addAction(tr("Larger text, less sharp"), this, [this](bool isChecked) {
            m_isSharp = !isChecked;
            m_view->setSharp(m_isSharp);
        });
        larger->setCheckable(true);
        larger->setChecked(!m_isSharp);
    }
    menu.addAction(tr("Use my own VNC viewer"), m_app,
                   [this] {
                       m_controller.copyLink(*m_app, *m_notice);
                       m_notice->inform(m_notice->text(), tr("Close"));
                   })
        ->setEnabled(m_app->isReady());
    menu.addAction(tr("Show the log"), m_app, [this] { m_controller.showLog(*m_app); });
    menu.addSeparator();
    menu.addAction(tr("Stop this desktop…"), m_app, [this] { m_controller.stop(*m_app, *m_notice); });
}

} // namespace cloister
