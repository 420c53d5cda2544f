#include "remote/ssh/SshSession.h"

#include "base/Text.h"
#include "remote/ssh/KeyFile.h"
#include "remote/ssh/SshWording.h"

#include <QDeadlineTimer>

#include <openssl/crypto.h>

namespace cloister {

SshSession::SshSession()
{
    // libssh2_init is not thread-safe, and a static's initialisation is.
    [[maybe_unused]] static const int initialised = libssh2_init(0);
    m_session = libssh2_session_init_ex(nullptr, nullptr, nullptr, this);
    libssh2_session_callback_set2(m_session, LIBSSH2_CALLBACK_RECV, reinterpret_cast<libssh2_cb_generic *>(&receive));
    libssh2_session_set_blocking(m_session, 0);
}

SshSession::~SshSession()
{
    close();
    libssh2_session_set_blocking(m_session, 1);
    libssh2_session_set_timeout(m_session, 500);
    libssh2_session_free(m_session);
    // Otherwise OpenSSL does this after QThread::wait() has returned, and may meet its own clean-up at exit.
    OPENSSL_thread_stop();
}

Result<HostKey> SshSession::handshake(const SshConfig &config, const QByteArray &hostKeyAlgorithms)
{
    libssh2_session_flag(m_session, LIBSSH2_FLAG_COMPRESS, config.isSet("compression") ? 1 : 0);
    // A push to a phone can keep the server silent for over libssh2's default of a minute.
    libssh2_session_set_read_timeout(m_session, 300);
    const int error =
        limitAlgorithms(config, hostKeyAlgorithms)
            ? complete([this] { return libssh2_session_handshake(m_session, descriptor()); }, config.connectTimeout)
            : LIBSSH2_ERROR_KEX_FAILURE;
    m_incompatible = error == LIBSSH2_ERROR_KEX_FAILURE || (error == LIBSSH2_ERROR_KEY_EXCHANGE_FAILURE && !m_ended);
    size_t size = 0;
    const char *key = error == 0 ? libssh2_session_hostkey(m_session, &size, nullptr) : nullptr;
    if (!key && wasTurnedAway(config, error))
        return fail(turnedAway(config.hostName, QString::fromLatin1(libssh2_session_banner_get(m_session))));
    if (!key) {
        const QString proxyErrors = m_socket.proxyErrors();
        const QString cause = error == LIBSSH2_ERROR_TIMEOUT ? Tr::tr("It did not answer in time.") : lastErrorText();
        Failure failure = ssh::noSession(config.hostName, proxyErrors.isEmpty() ? cause : proxyErrors);
        failure.advice = Tr::tr("If ssh can log in, start Cloister with CLOISTER_SSH=openssh.");
        return fail(failure);
    }
    m_established = true;
    const HostKey hostKey{QByteArray(key, static_cast<qsizetype>(size))};
    if (isShortRsaKey(hostKey.blob, config.requiredRsaBits))
        return fail(
            loginFailure(Failure::Kind::UntrustedHostKey,
                         Tr::tr("The RSA key of %1 is shorter than RequiredRSASize allows.").arg(config.hostName), {},
                         Tr::tr("Tell the site's help desk.")));
    return hostKey;
}

bool SshSession::supports(int method, const QString &algorithm) const
{
    const char **names = nullptr;
    const int count = libssh2_session_supported_algs(m_session, method, &names);
    if (count <= 0)
        return false;
    const bool found = std::any_of(names, names + count,
                                   [&algorithm](const char *name) { return algorithm == QLatin1StringView(name); });
    libssh2_free(m_session, static_cast<void *>(names));
    return found;
}

// Left to itself, libssh2 agrees to old algorithms that ssh refuses. False if it has nothing from one of the lists.
bool SshSession::limitAlgorithms(const SshConfig &config, const QByteArray &hostKeyAlgorithms) const
{
    const auto limit = [this](int method, const QString &names) {
        return libssh2_session_method_pref(m_session, method, names.toLatin1().constData()) == 0;
    };
    // Only an RSA key has a choice of signature.
    const QString signatures = config.setting("pubkeyacceptedalgorithms") + config.setting("pubkeyacceptedkeytypes");
    limit(LIBSSH2_METHOD_SIGN_ALGO, signatures);
    return limit(LIBSSH2_METHOD_HOSTKEY, QString::fromLatin1(hostKeyAlgorithms))
           && limit(LIBSSH2_METHOD_KEX, config.setting("kexalgorithms"))
           && limit(LIBSSH2_METHOD_CRYPT_CS, config.setting("ciphers"))
           && limit(LIBSSH2_METHOD_CRYPT_SC, config.setting("ciphers"))
           && limit(LIBSSH2_METHOD_MAC_CS, config.setting("macs"))
           && limit(LIBSSH2_METHOD_MAC_SC, config.setting("macs"));
}

bool SshSession::wasTurnedAway(const SshConfig &config, int error) const
{
    // What sshd says in place of its version, if the reset does not overtake that.
    const QByteArray greeting = libssh2_session_banner_get(m_session);
    if (greeting.startsWith("Exceeded MaxStartups") || greeting.startsWith("Not allowed at this time"))
        return true;
    // A proxy that ends in silence has most likely failed by itself.
    const bool wasClosed = m_ended || error == LIBSSH2_ERROR_SOCKET_SEND;
    return wasClosed && m_bytesReceived == 0 && config.proxyCommand.isEmpty();
}

int SshSession::complete(const std::function<int()> &call, Seconds patience)
{
    int result = 0;
    while ((result = call()) == LIBSSH2_ERROR_EAGAIN) {
        if (!os::waitUntil(isSending() ? os::Ready::ToWrite : os::Ready::ToRead, m_socket.descriptor(),
                           QDeadlineTimer(patience)))
            return LIBSSH2_ERROR_TIMEOUT;
    }
    return result;
}

bool SshSession::staysQuietFor(Seconds time) const
{
    return !isSending() && !os::waitUntil(os::Ready::ToRead, m_socket.descriptor(), QDeadlineTimer(time));
}

void SshSession::allowX11() const
{
    libssh2_session_callback_set2(m_session, LIBSSH2_CALLBACK_X11, reinterpret_cast<libssh2_cb_generic *>(&acceptX11));
}

void SshSession::acceptX11(LIBSSH2_SESSION *, LIBSSH2_CHANNEL *channel, const char *, int, void **abstract)
{
    static_cast<SshSession *>(*abstract)->m_x11Channels << channel;
}

void SshSession::close()
{
    if (std::exchange(m_established, false))
        libssh2_session_disconnect(m_session, "Cloister closed the connection");
    abandon();
}

// libssh2 does not say whether a call read packets for other channels, or always that the stream has ended.
ssize_t SshSession::receive(libssh2_socket_t socket, void *buffer, size_t length, int /*flags*/, void **abstract)
{
    auto *session = static_cast<SshSession *>(*abstract);
    // This may be the agent's socket, and not the session's.
    const qsizetype size = os::receiveSome(socket, buffer, qsizetype(length));
    if (size > 0)
        session->m_bytesReceived += static_cast<quint64>(size);
    else if (size != os::wouldBlock)
        session->m_ended = true;
    return size;
}

bool SshSession::isSending() const
{
    return (libssh2_session_block_directions(m_session) & LIBSSH2_SESSION_BLOCK_OUTBOUND) != 0;
}

QString SshSession::lastErrorText() const
{
    char *text = nullptr;
    libssh2_session_last_error(m_session, &text, nullptr, 0);
    return QString::fromUtf8(text);
}

bool isFatalSshError(qint64 error)
{
    switch (error) {
    case LIBSSH2_ERROR_SOCKET_NONE:
    case LIBSSH2_ERROR_SOCKET_SEND:
    case LIBSSH2_ERROR_SOCKET_RECV:
    case LIBSSH2_ERROR_SOCKET_DISCONNECT:
    case LIBSSH2_ERROR_SOCKET_TIMEOUT:
    case LIBSSH2_ERROR_TIMEOUT:
    case LIBSSH2_ERROR_DECRYPT:
    case LIBSSH2_ERROR_INVALID_MAC:
    case LIBSSH2_ERROR_KEY_EXCHANGE_FAILURE:
    case LIBSSH2_ERROR_ZLIB:
        return true;
    default:
        return false;
    }
}

} // namespace cloister
