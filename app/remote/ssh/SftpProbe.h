#pragma once

#include <QByteArray>

#include <libssh2.h>

namespace cloister {

// Finds out whether a server speaks SFTP, on a channel that it closes again. libssh2_sftp_init() cannot: it waits for
// ever if the server's program exits at once.
class SftpProbe
{
public:
    explicit SftpProbe(LIBSSH2_SESSION *session);

    // Gives 0 once the answer is known, and until then LIBSSH2_ERROR_EAGAIN or an error that ends the session.
    int run();
    bool hasSftp() const;

private:
    enum class Stage { Open, Request, Greet, Listen, Close, Done };

    int call();
    int listen();

    LIBSSH2_SESSION *m_session;
    LIBSSH2_CHANNEL *m_channel = nullptr;
    Stage m_stage = Stage::Open;
    QByteArray m_reply;
};

} // namespace cloister
