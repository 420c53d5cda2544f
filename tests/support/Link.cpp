#include "Link.h"

#include "Test.h"

#include <QRandomGenerator>
#include <QTcpSocket>
#include <QTimer>

namespace cloister::test {

Link::Link()
{
    QVERIFY(m_server.listen(QHostAddress::LocalHost));
    connect(&m_server, &QTcpServer::pendingConnectionAvailable, this,
            [this] { carry(m_server.nextPendingConnection()); });
}

QString Link::site(const QString &user) const
{
    return u"%1@login1:%2"_s.arg(user).arg(m_server.serverPort());
}

void Link::cut()
{
    qDeleteAll(m_server.findChildren<QTcpSocket *>(Qt::FindDirectChildrenOnly));
}

void Link::stall()
{
    qDeleteAll(m_server.findChildren<QTimer *>("pace"));
}

void Link::carry(QTcpSocket *client)
{
    ++m_connectionCount;
    auto *server = new QTcpSocket(client);
    server->connectToHost(QHostAddress::LocalHost, 22);
    QVERIFY(server->waitForConnected());
    for (QTcpSocket *end : {client, server})
        end->setSocketOption(QAbstractSocket::LowDelayOption, 1);

    auto *pace = new QTimer(client);
    pace->setObjectName("pace");
    pace->callOnTimeout(client, [this, client, server] {
        pass(*client, *server, m_isSlow ? 2 * KiB : MiB);
        pass(*server, *client, MiB);
        if (client->state() != QAbstractSocket::ConnectedState || server->state() != QAbstractSocket::ConnectedState)
            client->deleteLater();
    });
    pace->start(5ms);
}

void Link::pass(QTcpSocket &from, QTcpSocket &to, qint64 most) const
{
    static QRandomGenerator random(2026);
    for (QByteArray bytes = from.read(most); !bytes.isEmpty() && to.isWritable();) {
        // Small pieces for a packet's head and tail, and larger between, or megabytes would take minutes.
        const qsizetype piece = m_fragments ? random.bounded(1, bytes.size() < 200 ? 8 : 1500) : bytes.size();
        to.write(bytes.left(piece));
        to.flush();
        bytes.remove(0, piece);
    }
}

} // namespace cloister::test
