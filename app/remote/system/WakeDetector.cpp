#include "remote/system/WakeDetector.h"

#include <QNetworkInterface>

namespace cloister {

using namespace std::chrono_literals;

// QNetworkInformation would need NetworkManager, and is silent about a move from one working network to another.
void WakeDetector::start()
{
    m_lastLook = QDateTime::currentDateTimeUtc();
    m_addresses = QNetworkInterface::allAddresses();
    m_tick.callOnTimeout(this, &WakeDetector::look, Qt::UniqueConnection);
    m_tick.start(2s);
}

void WakeDetector::look()
{
    // Timers stand still during sleep, and the calendar does not.
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const bool hasSlept = std::exchange(m_lastLook, now) + 5s < now;
    const QList<QHostAddress> addresses = QNetworkInterface::allAddresses();
    if (std::exchange(m_addresses, addresses) != addresses || hasSlept)
        emit woke();
}

} // namespace cloister
