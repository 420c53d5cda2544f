#pragma once

#include "remote/Connection.h"
#include "remote/Process.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace cloister {

// Listens on this computer's loopback, and carries each connection to a port inside the cluster.
class PortForward : public QObject
{
    Q_OBJECT

public:
    PortForward(Connection &connection, QString host, quint16 port, QObject *parent = nullptr);

    // On the same port number if that is free, so that a browser's tab still works after a restart.
    Result<quint16> listen();

    // Makes one HTTP request, to find out whether connections get through.
    void probe(QObject *context, const Callback<void> &done);

private:
    Process *openTunnel(QObject *owner);
    void carry(QTcpSocket *socket);

    Connection &m_connection;
    QString m_host;
    quint16 m_port;
    QTcpServer m_server;
};

} // namespace cloister
