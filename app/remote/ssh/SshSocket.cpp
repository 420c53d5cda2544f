#include "remote/ssh/SshSocket.h"

#include "base/Text.h"
#include "remote/ssh/SshWording.h"

#include <QHostInfo>
#include <QMutex>

namespace cloister {

namespace {

// Where a name stands for several login nodes, this leads a later login back to the one that holds what the user left
// running. Hold the lock while using it.
QMutex lastAddressLock;
QByteArray &lastAddressOf(const SshConfig &config)
{
    static QHash<QString, QByteArray> addresses;
    return addresses[config.knownHostsName()];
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
    m_descriptor.close();
    if (m_proxy.state() != QProcess::NotRunning && !m_proxy.waitForFinished(500)) {
        m_proxy.kill();
        m_proxy.waitForFinished(500);
    }
}

Result<void> SshSocket::connect(const SshConfig &config)
{
    return config.proxyCommand.isEmpty() ? connectDirectly(config) : connectThroughProxy(config);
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
    auto addresses = os::tcpAddresses(config.hostName, config.port);
    if (!addresses)
        return fail(ssh::unknownHost(config.hostName, addresses.error().detail));
    // An address that the name no longer has is not tried: its node may have been taken out of service.
    QMutexLocker lock(&lastAddressLock);
    if (const qsizetype last = addresses->indexOf(lastAddressOf(config)); last > 0)
        addresses->move(last, 0);
    lock.unlock();

    QString cause;
    for (const QByteArray &address : std::as_const(*addresses)) {
        auto socket = os::connectTcp(address, QDeadlineTimer(config.connectTimeout), config.isSet("tcpkeepalive"));
        if (socket) {
            m_descriptor = std::move(*socket);
            lock.relock();
            lastAddressOf(config) = address;
            return {};
        }
        cause = socket.error().detail;
    }
    return fail(ssh::unreachable(config.hostName, config.port, cause));
}

Result<void> SshSocket::connectThroughProxy(const SshConfig &config)
{
    auto ends = os::makeSocketPair();
    if (!ends)
        return fail(loginFailure(Failure::Kind::NoConnection, Tr::tr("The proxy could not start."), qt_error_string()));
    m_descriptor = std::move(ends->first);
    m_descriptor.makeNonBlocking();
    os::useAsInputAndOutput(ends->second, m_proxy);
    // As ssh does, since the command may be written for the user's own shell.
    const QString shell = qEnvironmentVariable("SHELL");
    m_proxy.start(shell.isEmpty() ? u"/bin/sh"_s : shell, {"-c", "exec "_L1 + config.proxyCommand});
    return {};
}

} // namespace cloister
