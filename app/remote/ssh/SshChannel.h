#pragma once

#include "base/Command.h"
#include "remote/system/NonBlockingSocket.h"

#include <libssh2.h>
#include <utility>

namespace cloister {

// One command or tunnel, as a state machine of non-blocking calls. The session frees a channel that is still open.
class SshChannel
{
public:
    enum class Progress { None, Some, SessionLost };

    SshChannel(LIBSSH2_SESSION *session, Command command, QStringList variables, const QByteArray &x11Cookie);
    // One that the server opened.
    SshChannel(LIBSSH2_SESSION *session, LIBSSH2_CHANNEL *opened);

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
    // Null unless the command's input and output are a socket.
    const NonBlockingSocket *socket() const { return m_socket.get(); }

private:
    enum class Stage { Open, SendVariables, RequestX11, RequestTerminal, Execute, Run, Close, NoteExit, Free, Done };
    enum class Call { Resize, Write, ReadOutput, ReadErrors };

    Progress open();
    Progress sendVariable();
    Progress run();
    qint64 make(Call call);
    qint64 send();
    qint64 read(int stream, QByteArray &into);
    qint64 readIntoSocket();
    int execute();
    void noteExit();
    Progress advance(int result, Stage next);

    LIBSSH2_SESSION *m_session;
    LIBSSH2_CHANNEL *m_channel = nullptr;
    Command m_command;
    QStringList m_unsentVariables; // NAME=VALUE
    std::unique_ptr<NonBlockingSocket> m_socket;
    QByteArray m_x11Cookie;
    Stage m_stage = Stage::Open;
    std::optional<Call> m_halfSent;
    std::optional<QSize> m_newSize;
    QByteArray m_queued;
    QByteArray m_sending;
    QByteArray m_output;
    QByteArray m_errors;
    Exit m_exit;
    bool m_wasRefused = false;
    bool m_stopping = false;
};

} // namespace cloister
