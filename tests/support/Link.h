#pragma once

#include <QTcpServer>

namespace cloister::test {

// A loopback proxy to the test cluster's sshd, which can misbehave.
class Link : public QObject
{
    Q_OBJECT

public:
    Link();

    // What leads a user through it.
    QString site(const QString &user) const;
    int connectionCount() const { return m_connectionCount; }

    // Closes the connections that are open.
    void cut();
    // They stay open and carry nothing, not even their end, as when a cable is pulled. New ones work.
    void stall();
    // Bytes then arrive in pieces of a few, in both directions.
    void setFragmenting(bool fragments) { m_fragments = fragments; }
    // About 400 KB a second towards the server, so that an upload is still going when a fault comes.
    void setSlow(bool slow) { m_isSlow = slow; }

private:
    void carry(QTcpSocket *client);
    void pass(QTcpSocket &from, QTcpSocket &to, qint64 most) const;

    QTcpServer m_server;
    int m_connectionCount = 0;
    bool m_fragments = false;
    bool m_isSlow = false;
};

} // namespace cloister::test
