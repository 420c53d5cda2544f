#include "remote/LocalHost.h"

#include "remote/system/LocalProcess.h"

#include <QNetworkProxy>
#include <QTcpSocket>

namespace cloister {

LocalHost::LocalHost() = default;
LocalHost::~LocalHost()
{
    for (const QTcpSocket *socket : std::as_const(m_tunnels))
        socket->disconnect(this);
}

void LocalHost::start(ProcessId id, const Command &command)
{
    if (command.mode == Command::Mode::Tunnel) {
        startTunnel(id, command);
        return;
    }
    LocalProcess *process = (m_processes[id] = std::make_unique<LocalProcess>()).get();
    connect(process, &LocalProcess::output, this, [this, id](const QByteArray &bytes) { emit output(id, bytes); });
    connect(process, &LocalProcess::errorOutput, this,
            [this, id](const QByteArray &bytes) { emit errorOutput(id, bytes); });
    // Queued, as the process is deleted here.
    connect(
        process, &LocalProcess::finished, this,
        [this, id](const Exit &exit) {
            m_processes.erase(id);
            emit finished(id, exit);
        },
        Qt::QueuedConnection);
    process->start(command);
}

void LocalHost::write(ProcessId id, const QByteArray &bytes)
{
    if (LocalProcess *process = find(id))
        process->write(bytes);
    else if (QTcpSocket *socket = m_tunnels.value(id))
        socket->write(bytes);
}

void LocalHost::resize(ProcessId id, QSize size)
{
    if (LocalProcess *process = find(id))
        process->resize(size);
}

void LocalHost::stop(ProcessId id)
{
    if (LocalProcess *process = find(id))
        process->hangUp();
    endTunnel(id, {});
}

LocalProcess *LocalHost::find(ProcessId id) const
{
    const auto found = m_processes.find(id);
    return found != m_processes.end() ? found->second.get() : nullptr;
}

void LocalHost::startTunnel(ProcessId id, const Command &command)
{
    auto *socket = new QTcpSocket(this);
    m_tunnels.insert(id, socket);
    connect(socket, &QIODevice::readyRead, this, [this, id, socket] { emit output(id, socket->readAll()); });
    connect(socket, &QTcpSocket::errorOccurred, this, [this, id, socket](QAbstractSocket::SocketError error) {
        endTunnel(id, error == QAbstractSocket::RemoteHostClosedError
                          ? Exit()
                          : Exit{.kind = Exit::Kind::Lost, .reason = socket->errorString()});
    });
    socket->setProxy(QNetworkProxy::NoProxy);
    socket->connectToHost(command.arguments.value(0), command.arguments.value(1).toUShort());
}

void LocalHost::endTunnel(ProcessId id, const Exit &exit)
{
    if (QTcpSocket *socket = m_tunnels.take(id)) {
        socket->disconnect(this);
        socket->deleteLater();
        emit finished(id, exit);
    }
}

} // namespace cloister
