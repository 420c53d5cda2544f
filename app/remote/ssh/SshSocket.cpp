#include "remote/ssh/SshSocket.h"

#include "base/Text.h"
#include "remote/ssh/LastAddresses.h"
#include "remote/ssh/SshWording.h"

#include <QHostInfo>
#include <QScopeGuard>
#include <QThread>

#include <array>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace cloister {

namespace {

QByteArray bytesOf(const addrinfo *address)
{
    return {reinterpret_cast<const char *>(address->ai_addr), static_cast<qsizetype>(address->ai_addrlen)};
}

// An address that the name no longer has is not tried: its node may have been taken out of service.
QList<const addrinfo *> inOrderOfTrying(const addrinfo *first, const QByteArray &preferred)
{
    QList<const addrinfo *> addresses;
    for (const addrinfo *address = first; address; address = address->ai_next)
        addresses.insert(bytesOf(address) == preferred ? 0 : addresses.size(), address);
    return addresses;
}

} // namespace

Result<QStringList> lookUpAddresses(const QString &hostName)
{
    const QHostInfo found = QHostInfo::fromName(hostName);
    if (found.addresses().isEmpty())
        return fail(ssh::unknownHost(hostName, found.errorString()));
    QStringList addresses;
    for (const QHostAddress &address : found.addresses())
        addresses << address.toString();
    return addresses;
}

SshSocket::~SshSocket()
{
    if (m_descriptor >= 0)
        ::close(m_descriptor);
    if (m_proxy.state() != QProcess::NotRunning && !m_proxy.waitForFinished(500)) {
        m_proxy.kill();
        m_proxy.waitForFinished(500);
    }
}

Result<void> SshSocket::connect(const SshConfig &config)
{
    return config.proxyCommand.isEmpty() ? connectDirectly(config) : connectThroughProxy(config);
}

bool SshSocket::waitFor(short events, QDeadlineTimer deadline) const
{
    pollfd watched{.fd = m_descriptor, .events = events};
    while (!deadline.hasExpired() && !QThread::currentThread()->isInterruptionRequested()) {
        if (poll(&watched, 1, 100) > 0)
            return true;
    }
    return false;
}

QString SshSocket::proxyErrors()
{
    if (m_proxy.program().isEmpty())
        return {};
    m_proxy.waitForFinished(300);
    return excerpt(decodeText(m_proxy.readAllStandardError()));
}

Result<void> SshSocket::connectDirectly(const SshConfig &config)
{
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo *addresses = nullptr;
    const int lookUpError = getaddrinfo(config.hostName.toUtf8().constData(),
                                        QByteArray::number(config.port).constData(), &hints, &addresses);
    if (lookUpError != 0)
        return fail(ssh::unknownHost(config.hostName, QString::fromLocal8Bit(gai_strerror(lookUpError))));
    const auto release = qScopeGuard([addresses] { freeaddrinfo(addresses); });

    int error = 0;
    for (const addrinfo *address : inOrderOfTrying(addresses, LastAddresses::instance().of(config.knownHostsName()))) {
        m_descriptor = socket(address->ai_family, address->ai_socktype, address->ai_protocol);
        if (m_descriptor < 0) {
            error = errno;
            continue;
        }
        fcntl(m_descriptor, F_SETFD, FD_CLOEXEC);
        fcntl(m_descriptor, F_SETFL, O_NONBLOCK);
        error = ::connect(m_descriptor, address->ai_addr, address->ai_addrlen) == 0 ? 0 : errno;
        if (error == EINPROGRESS) {
            socklen_t size = sizeof error;
            error = ETIMEDOUT;
            if (waitFor(POLLOUT, QDeadlineTimer(config.connectTimeout)))
                getsockopt(m_descriptor, SOL_SOCKET, SO_ERROR, &error, &size);
        }
        if (error == 0) {
            const int on = 1;
            setsockopt(m_descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
            if (config.isSet("tcpkeepalive"))
                setsockopt(m_descriptor, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
            LastAddresses::instance().remember(config.knownHostsName(), bytesOf(address));
            return {};
        }
        ::close(std::exchange(m_descriptor, -1));
    }
    return fail(ssh::unreachable(config.hostName, config.port, qt_error_string(error)));
}

Result<void> SshSocket::connectThroughProxy(const SshConfig &config)
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
        return fail({.source = "ssh", .message = Tr::tr("The proxy could not start."), .detail = qt_error_string()});
    for (const int end : ends)
        fcntl(end, F_SETFD, FD_CLOEXEC);
    m_descriptor = ends[0];
    fcntl(m_descriptor, F_SETFL, O_NONBLOCK);

    m_proxy.setChildProcessModifier([proxyEnd = ends[1]] {
        dup2(proxyEnd, STDIN_FILENO);
        dup2(proxyEnd, STDOUT_FILENO);
    });
    // As ssh does, since the command may be written for the user's own shell.
    const QString shell = qEnvironmentVariable("SHELL");
    m_proxy.start(shell.isEmpty() ? u"/bin/sh"_s : shell, {"-c", "exec "_L1 + config.proxyCommand});
    ::close(ends[1]);
    return {};
}

} // namespace cloister
