#include "remote/PortForward.h"

#include "base/Text.h"

#include <QAbstractSocket>
#include <QHostAddress>
#include <QNetworkProxy>

namespace cloister {

PortForward::PortForward(Connection &connection, QString host, quint16 port, QObject *parent)
    : QObject(parent)
    , m_connection(connection)
    , m_host(std::move(host))
    , m_port(port)
{
    m_server.setProxy(QNetworkProxy::NoProxy);
    connect(&m_server, &QTcpServer::pendingConnectionAvailable, this,
            [this] { carry(m_server.nextPendingConnection()); });
}

Result<quint16> PortForward::listen()
{
    if (m_server.isListening() || m_server.listen(QHostAddress::LocalHost, m_port)
        || m_server.listen(QHostAddress::LocalHost))
        return m_server.serverPort();
    return fail({"tunnel", tr("No port could be opened on this computer."), m_server.errorString()});
}

void PortForward::probe(QObject *context, const Callback<void> &done)
{
    Process *tunnel = openTunnel(context);
    const auto settle = [tunnel, context, done](const Result<void> &result) {
        tunnel->disconnect(context);
        tunnel->deleteLater();
        done(result);
    };
    connect(tunnel, &Process::output, context, [settle] { settle({}); });
    connect(tunnel, &Process::finished, context,
            [settle, place = u"%1:%2"_s.arg(m_host).arg(m_port)](const Exit &exit) {
                settle(fail({"tunnel", tr("%1 cannot be reached through this login.").arg(place), exit.reason}));
            });
    tunnel->write("GET /api HTTP/1.0\r\nHost: localhost\r\n\r\n");
    QTimer::singleShot(30s, tunnel, &Process::stop);
}

Process *PortForward::openTunnel(QObject *owner)
{
    return m_connection.start({.program = "tunnel",
                               .arguments = {m_host, QString::number(m_port)},
                               .mode = Command::Mode::Tunnel,
                               .timeLimit = 0s},
                              owner);
}

void PortForward::carry(QTcpSocket *socket)
{
    Process *tunnel = openTunnel(socket);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(socket, &QIODevice::readyRead, tunnel, [socket, tunnel] { tunnel->write(socket->readAll()); });
    connect(socket, &QAbstractSocket::disconnected, socket, &QObject::deleteLater);
    connect(tunnel, &Process::output, socket, qOverload<const QByteArray &>(&QIODevice::write));
    connect(tunnel, &Process::finished, socket, &QAbstractSocket::disconnectFromHost);
}

} // namespace cloister
