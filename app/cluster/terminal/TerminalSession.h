#pragma once

#include "cluster/session/SiteSession.h"

namespace cloister {

// A terminal on the cluster: the login shell, or an interactive job. Deleting it hangs up.
class TerminalSession : public QObject
{
    Q_OBJECT

public:
    // With no program, the login shell.
    TerminalSession(SiteSession &session, Command command, QObject *parent = nullptr);

    // It can be started again once it has ended.
    void start(QSize size);
    void write(const QByteArray &bytes);
    void resize(QSize size);

    bool isRunning() const { return m_process && !m_process->isFinished(); }
    bool hasEnded() const { return m_process && m_process->isFinished(); }
    const Command &command() const { return m_command; }
    bool holdsJob() const { return m_command.program == interactiveJobName; }
    bool isInJob() const { return holdsJob() || m_command.words().contains(u"srun"); }

signals:
    void output(const QByteArray &bytes);
    void finished(const cloister::Exit &exit);

private:
    SiteSession &m_session;
    Command m_command;
    Process *m_process = nullptr;
    qsizetype m_bytesSeen = 0;
};

} // namespace cloister
