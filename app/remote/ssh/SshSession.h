#pragma once

#include "remote/ssh/KnownHosts.h"
#include "remote/ssh/SshSocket.h"

#include <libssh2.h>
#include <utility>

namespace cloister {

class SshLogin;

// A non-blocking libssh2 session and its socket.
class SshSession
{
public:
    SshSession();
    ~SshSession();
    Q_DISABLE_COPY_MOVE(SshSession)

    // Both block.
    Result<void> connect(const SshConfig &config) { return m_socket.connect(config); }
    Result<HostKey> handshake(const SshConfig &config, const QByteArray &hostKeyAlgorithms);

    // Whether the handshake failed because libssh2 and this server have no acceptable algorithms in common.
    bool isIncompatible() const { return m_incompatible; }
    // `method` is a LIBSSH2_METHOD_*.
    bool supports(int method, const QString &algorithm) const;

    // Repeats a call until it stops saying EAGAIN. For logging in, when nothing else uses the session.
    int complete(const std::function<int()> &call, Seconds patience);

    // Blocks until the server sends something, or for that long.
    bool staysQuietFor(Seconds time) const;

    // Until this is called, the server may open no channel of its own.
    void allowX11() const;

    // Says goodbye and abandons it. From then on no call can wait for the server.
    void close();
    // Makes sure that nothing more reaches the server.
    void abandon() const { os::shutDown(m_socket.descriptor()); }

    // The login that libssh2's callbacks are for.
    SshLogin *login = nullptr;

    // The channels that the server has opened for X clients since the last call.
    QList<LIBSSH2_CHANNEL *> takeX11Channels() { return std::exchange(m_x11Channels, {}); }

    LIBSSH2_SESSION *handle() const { return m_session; }
    int descriptor() const { return m_socket.descriptor().number(); }
    bool isSending() const;
    quint64 bytesReceived() const { return m_bytesReceived; }
    bool hasEnded() const { return m_ended; }
    int lastError() const { return libssh2_session_last_errno(m_session); }
    QString lastErrorText() const;

private:
    bool limitAlgorithms(const SshConfig &config, const QByteArray &hostKeyAlgorithms) const;
    bool wasTurnedAway(const SshConfig &config, int error) const;
    static LIBSSH2_RECV_FUNC(receive);
    static void acceptX11(LIBSSH2_SESSION *, LIBSSH2_CHANNEL *channel, const char *, int, void **abstract);

    SshSocket m_socket;
    quint64 m_bytesReceived = 0;
    bool m_ended = false;
    LIBSSH2_SESSION *m_session = nullptr;
    bool m_established = false;
    bool m_incompatible = false;
    QList<LIBSSH2_CHANNEL *> m_x11Channels;
};

// Whether an error means that the whole connection is gone, not one request.
bool isFatalSshError(qint64 error);

} // namespace cloister
