#pragma once

#include "remote/ssh/SshConfig.h"
#include "remote/system/Sockets.h"

namespace cloister {

// The numeric addresses of a name. Blocks.
Result<QStringList> lookUpAddresses(const QString &hostName);

// The byte stream under an SSH session: a TCP connection, or a pipe to a ProxyCommand.
class SshSocket
{
public:
    SshSocket() = default;
    ~SshSocket();
    Q_DISABLE_COPY_MOVE(SshSocket)

    // Blocks until it is connected, time runs out or the thread is interrupted.
    Result<void> connect(const SshConfig &config);

    const FileDescriptor &descriptor() const { return m_descriptor; }
    QString proxyErrors();

private:
    Result<void> connectDirectly(const SshConfig &config);
    Result<void> connectThroughProxy(const SshConfig &config);

    FileDescriptor m_descriptor;
    QProcess m_proxy;
};

} // namespace cloister
