#pragma once

#include <QDateTime>
#include <QHostAddress>
#include <QTimer>

namespace cloister {

// Notices what ends connections without a word, or lets them be made again: sleep, and a change of network.
class WakeDetector : public QObject
{
    Q_OBJECT

public:
    void start();
    void stop() { m_tick.stop(); }

signals:
    void woke();

private:
    void look();

    QTimer m_tick;
    QDateTime m_lastLook;
    QList<QHostAddress> m_addresses;
};

} // namespace cloister
