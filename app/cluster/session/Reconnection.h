#pragma once

#include "cluster/session/SiteSession.h"
#include "remote/system/WakeDetector.h"

namespace cloister {

// Logs in again after a connection is lost, for as long as that needs nothing of the user.
class Reconnection : public QObject
{
    Q_OBJECT

public:
    // The cluster is online.
    explicit Reconnection(SiteSession &session);

    // Waiting for the next try, or in the middle of one.
    bool isTrying() const { return m_nextTry.isActive() || m_isUnattended; }
    // Why the cluster is not online. It stays during a try.
    std::optional<Failure> failure() const { return m_failure; }

signals:
    void changed();
    // The host has restarted, or the site's name led to another this time.
    void hostChanged(const QString &words);

private:
    void follow();
    void scheduleTry();
    void tryUnattended();
    void compareHost();

    SiteSession &m_session;
    QTimer m_nextTry;
    WakeDetector m_wakeDetector;
    QElapsedTimer m_onlineFor;
    Seconds m_pause = 0s;
    std::optional<Failure> m_failure;
    bool m_mayTry = false;
    bool m_isUnattended = false;
    QString m_host;
    QString m_boot;
};

} // namespace cloister
