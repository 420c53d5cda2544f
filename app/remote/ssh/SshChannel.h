#pragma once

#include "model/Command.h"
#include "remote/ssh/SshTask.h"

#include <libssh2.h>
#include <utility>

namespace cloister {

// One command or tunnel.
class SshChannel : public SshTask
{
public:
    SshChannel(LIBSSH2_SESSION *session, Command command, QStringList variables, const QByteArray &x11Cookie);
    // One that the server opened.
    SshChannel(LIBSSH2_SESSION *session, LIBSSH2_CHANNEL *opened);

    void write(const QByteArray &bytes) override { m_queued += bytes; }
    void resize(QSize size) override { m_newSize = size; }
    void stop() override { m_stopping = true; }

    Progress step() override;
    bool isOpening() const override { return m_stage == Stage::Open; }
    bool isDone() const override { return m_stage == Stage::Done; }
    Exit exit() const override { return m_exit; }
    QByteArray takeOutput() override { return std::exchange(m_output, {}); }
    QByteArray takeErrors() override { return std::exchange(m_errors, {}); }

private:
    enum class Stage { Open, SendVariables, RequestX11, RequestTerminal, Execute, Run, Close, NoteExit, Free, Done };
    enum class Call { Resize, Write, ReadOutput, ReadErrors };

    Progress open();
    Progress sendVariable();
    Progress run();
    qint64 make(Call call);
    qint64 read(int stream, QByteArray &into);
    int execute();
    void noteExit();
    Progress advance(int result, Stage next);

    LIBSSH2_SESSION *m_session;
    LIBSSH2_CHANNEL *m_channel = nullptr;
    Command m_command;
    QStringList m_unsentVariables; // NAME=VALUE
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
