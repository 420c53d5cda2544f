#include "remote/LocalHost.h"

#include "remote/LocalCopy.h"
#include "remote/LocalProcess.h"

#include <QNetworkProxy>
#include <QTcpSocket>

namespace cloister {

LocalHost::LocalHost() = default;
LocalHost::~LocalHost()
{
    for (const QObject *task : std::as_const(m_inside))
        task->disconnect(this);
}

void LocalHost::open()
{
    emit opened();
}

void LocalHost::start(ProcessId id, const Command &command)
{
    if (command.mode == Command::Mode::Tunnel) {
        startTunnel(id, command);
        return;
    }
    if (command.isTransfer()) {
        startCopy(id, command);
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
    else if (auto *socket = qobject_cast<QTcpSocket *>(m_inside.value(id)))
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
    endInside(id, {});
}

LocalProcess *LocalHost::find(ProcessId id) const
{
    const auto found = m_processes.find(id);
    return found != m_processes.end() ? found->second.get() : nullptr;
}

void LocalHost::startTunnel(ProcessId id, const Command &command)
{
    auto *socket = new QTcpSocket(this);
    m_inside.insert(id, socket);
    connect(socket, &QIODevice::readyRead, this, [this, id, socket] { emit output(id, socket->readAll()); });
    connect(socket, &QTcpSocket::errorOccurred, this, [this, id, socket](QAbstractSocket::SocketError error) {
        endInside(id, error == QAbstractSocket::RemoteHostClosedError
                          ? Exit()
                          : Exit{.kind = Exit::Kind::Lost, .reason = socket->errorString()});
    });
    socket->setProxy(QNetworkProxy::NoProxy);
    socket->connectToHost(command.arguments.value(0), command.arguments.value(1).toUShort());
}

void LocalHost::startCopy(ProcessId id, const Command &command)
{
    auto *copy = new LocalCopy(command.copies, this);
    m_inside.insert(id, copy);
    connect(copy, &LocalCopy::output, this, [this, id](const QByteArray &bytes) { emit output(id, bytes); });
    connect(copy, &LocalCopy::finished, this, [this, id](const Exit &exit) { endInside(id, exit); });
}

void LocalHost::endInside(ProcessId id, const Exit &exit)
{
    if (QObject *task = m_inside.take(id)) {
        task->disconnect(this);
        task->deleteLater();
        emit finished(id, exit);
    }
}

} // namespace cloister
