#pragma once

#include "model/Command.h"

#include <libssh2.h>
#include <utility>

namespace cloister {

// One command or tunnel on an SSH session, as a state machine of non-blocking calls.
class SshChannel
{
public:
    enum class Progress { None, Some, SessionLost };

    SshChannel(LIBSSH2_SESSION *session, Command command, const QByteArray &x11Cookie = {});
    // One that the server opened.
    SshChannel(LIBSSH2_SESSION *session, LIBSSH2_CHANNEL *opened);
    Q_DISABLE_COPY_MOVE(SshChannel)
    ~SshChannel() = default; // The session frees a channel that is still open

    void write(const QByteArray &bytes) { m_queued += bytes; }
    void resize(QSize size) { m_newSize = size; }
    void stop() { m_stopping = true; }

    // Makes whichever calls are due. If one leaves a packet half sent, the next step repeats that call.
    Progress step();

    // libssh2 keeps the state of a channel's opening in the session, so only one may be at it.
    bool isOpening() const { return m_stage == Stage::Open; }
    bool isDone() const { return m_stage == Stage::Done; }
    Exit exit() const { return m_exit; }
    QByteArray takeOutput() { return std::exchange(m_output, {}); }
    QByteArray takeErrors() { return std::exchange(m_errors, {}); }

private:
    enum class Stage { Open, SetLocale, RequestX11, RequestTerminal, Execute, Run, Close, NoteExit, Free, Done };
    enum class Call { Resize, Write, ReadOutput, ReadErrors };

    Progress open();
    Progress setLocale();
    Progress run();
    qint64 make(Call call);
    qint64 read(int stream, QByteArray &into);
    int execute();
    void noteExit();
    Progress advance(int result, Stage next);

    LIBSSH2_SESSION *m_session;
    LIBSSH2_CHANNEL *m_channel = nullptr;
    Command m_command;
    QByteArray m_x11Cookie;
    Stage m_stage = Stage::Open;
    std::optional<Call> m_halfSent;
    std::optional<QSize> m_newSize;
    QByteArray m_queued;
    QByteArray m_sending;
    QByteArray m_output;
    QByteArray m_errors;
    Exit m_exit;
    bool m_stopping = false;
};

} // namespace cloister
