#include "cluster/terminal/TerminalSession.h"

namespace cloister {

TerminalSession::TerminalSession(SiteSession &session, Command command, QObject *parent)
    : QObject(parent)
    , m_session(session)
    , m_command(std::move(command))
{
    m_command.mode = Command::Mode::Terminal;
    m_command.timeLimit = 0s;
}

void TerminalSession::start(QSize size)
{
    m_command.terminalSize = size;
    delete m_process;
    m_process = m_session.connection().start(m_command, this);
    connect(m_process, &Process::output, this, [this](const QByteArray &bytes) {
        // srun's first words, or the prompt, mean that the job is queued or has started.
        const bool isNews = m_bytesSeen == 0 || (m_bytesSeen < 4 * KiB && bytes.contains("allocated resources"));
        m_bytesSeen += bytes.size();
        if (holdsJob() && isNews)
            m_session.expectChange(SiteSession::Change::Jobs);
        emit output(bytes);
    });
    connect(m_process, &Process::finished, this, [this](const Exit &exit) {
        if (holdsJob())
            m_session.expectChange(SiteSession::Change::Jobs);
        emit finished(exit);
    });
}

void TerminalSession::write(const QByteArray &bytes)
{
    if (m_process)
        m_process->write(bytes);
}

void TerminalSession::resize(QSize size)
{
    if (m_process)
        m_process->resize(size);
}

} // namespace cloister
