#include "widgets/terminal/LogPane.h"

#include "base/Text.h"

#include <utility>

namespace cloister {

LogPane::LogPane(SiteSession &session)
    : m_session(session)
    , m_view(new TerminalView(TerminalView::Use::Log))
    , m_pathLabel(makeParagraph({}, "muted"))
    , m_openFrame(new SourceButton)
    , m_state(new StateView(m_view))
{
    setLayout(makeColumn({stretched(m_state), makeRow({stretched(m_pathLabel), m_openFrame})}, 4));
    connect(m_view, &TerminalView::sourceClicked, this, &LogPane::sourceClicked);
    connect(m_openFrame, &SourceButton::chosen, this, &LogPane::sourceClicked);
    connect(&session, &SiteSession::stateChanged, this, &LogPane::restart);
    connect(m_state, &StateView::actionClicked, this, &LogPane::restart);

    // A terminal that is narrowed cuts its lines off, and with them perhaps the cause of a failure.
    m_rewrap.setSingleShot(true);
    m_rewrap.callOnTimeout(this, [this] {
        m_view->clear();
        m_view->feed(m_text);
    });
    connect(m_view, &TerminalView::gridResized, this, [this](QSize size) {
        if (std::exchange(m_columns, size.width()) != size.width() && !m_text.isEmpty())
            m_rewrap.start(150ms);
    });
}

void LogPane::showLog(const QString &path, bool follow, const QString &host)
{
    if (path == m_path && follow == m_follow)
        return;
    m_path = path;
    m_host = host;
    m_follow = follow;
    m_pathLabel->setText(path);
    m_openFrame->present({});
    m_state->showMessage({.icon = "wait", .title = tr("Loading…")});
    restart();
}

void LogPane::showMessage(const StateView::Message &message)
{
    m_log.reset();
    m_path.clear();
    m_pathLabel->clear();
    m_openFrame->present({});
    m_state->showMessage(message);
}

void LogPane::offerSourceLinks()
{
    m_offersLinks = true;
    m_view->offerSourceLinks();
}

void LogPane::showEvent(QShowEvent * /*event*/)
{
    restart();
}

void LogPane::hideEvent(QHideEvent * /*event*/)
{
    m_log.reset();
}

// What is shown stays until new text replaces it, so a lost connection blanks nothing.
void LogPane::restart()
{
    m_log.reset();
    if (m_path.isEmpty() || !isVisible() || !m_session.isOnline())
        return;
    m_log = std::make_unique<JobLog>(m_session, m_path, m_follow, m_host);
    const auto hasText = std::make_shared<bool>(false);
    const auto showEmpty = [this, hasText] {
        if (!*hasText)
            m_state->showMessage({"jobs", m_follow ? tr("Nothing has been written yet") : tr("This log is empty"),
                                  m_follow ? tr("Python holds its output back unless it is run with -u.") : QString()});
    };
    connect(m_log.get(), &JobLog::received, this, [this, hasText](const QByteArray &bytes) {
        if (!std::exchange(*hasText, true)) {
            m_state->showContent();
            m_view->clear();
            m_text.clear();
            m_rewrap.stop();
        }
        add(bytes);
    });
    connect(m_log.get(), &JobLog::finished, this, [this, showEmpty](const Result<void> &result) {
        if (result)
            showEmpty();
        else if (m_session.connection().isOpen())
            m_state->showFailure(result.error(), tr("Try again"));
    });
    if (m_follow)
        QTimer::singleShot(2s, m_log.get(), showEmpty);
}

void LogPane::add(const QByteArray &bytes)
{
    constexpr qsizetype leastKept = 256 * KiB;
    m_text += bytes;
    if (m_text.size() > 2 * leastKept)
        m_text = m_text.right(leastKept);
    m_view->feed(bytes);
    if (const QByteArray end = m_text.right(32 * KiB); m_offersLinks && end.contains("File \""))
        m_openFrame->present(lastOwnFrame(withoutControls(decodeText(end))));
}

} // namespace cloister
