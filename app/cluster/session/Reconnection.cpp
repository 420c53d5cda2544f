#include "cluster/session/Reconnection.h"

#include "model/LoginFailure.h"
#include "tools/system/Machine.h"

#include <QRandomGenerator>

namespace cloister {

namespace {
constexpr Seconds longestPause = 2min;
} // namespace

Reconnection::Reconnection(SiteSession &session)
    : m_session(session)
{
    m_nextTry.setSingleShot(true);
    m_nextTry.callOnTimeout(this, &Reconnection::tryUnattended);
    connect(&m_wakeDetector, &WakeDetector::woke, this, [this] {
        m_pause = 0s;
        scheduleTry();
    });
    connect(&session, &SiteSession::stateChanged, this, &Reconnection::follow);
    follow();
}

void Reconnection::follow()
{
    m_nextTry.stop();
    m_wakeDetector.stop();
    if (m_session.isOnline()) {
        m_failure.reset();
        m_isUnattended = false;
        // Even a try that is given up at the prompt can count towards a ban.
        m_mayTry = !m_session.neededAnswers();
        m_onlineFor.start();
        compareHost();
    } else if (const auto failure = m_session.failure()) {
        // Nobody cancelled a try that was given up at its prompt.
        const bool wasGivenUp = std::exchange(m_isUnattended, false) && m_session.neededAnswers();
        m_failure = wasGivenUp ? loginFailure(Failure::Kind::NotLoggedIn,
                                              tr("The connection was lost, so you need to log in again."))
                               : *failure;
        const bool wasOnline = m_onlineFor.isValid();
        // A connection that is cut again at once, as by a site that ends such shells, is not hurried back.
        if (wasOnline && m_onlineFor.durationElapsed() > longestPause)
            m_pause = 0s;
        m_onlineFor.invalidate();
        // Only the network mends by itself. A refused key or a changed host key waits for the user.
        m_mayTry &= wasOnline || (failedStage(*failure) == LoginStage::Connecting && !m_session.neededAnswers());
        if (m_mayTry)
            scheduleTry();
    }
    emit changed();
}

void Reconnection::scheduleTry()
{
    m_pause = std::clamp<Seconds>(2 * m_pause, 1s, longestPause);
    // The jitter keeps a room full of people from coming back in the same second.
    const double jitter = 1 + QRandomGenerator::global()->bounded(0.5);
    m_nextTry.start(std::chrono::duration_cast<std::chrono::milliseconds>(m_pause * jitter));
    m_wakeDetector.start();
}

void Reconnection::tryUnattended()
{
    m_isUnattended = true;
    m_session.open({});
}

void Reconnection::compareHost()
{
    if (m_session.site().access != Site::Access::Ssh)
        return;
    m_session.connection().ask(machine::bootQuery(), this, [this](const Result<QString> &boot) {
        if (!m_session.isOnline())
            return;
        const QString host = m_session.identity().shortHostName();
        const QString hostBefore = std::exchange(m_host, host);
        const QString bootBefore = std::exchange(m_boot, boot.value_or(QString()));
        if (!hostBefore.isEmpty() && hostBefore != host)
            emit hostChanged(tr("You are now on %1, not %2. Jobs and builds are followed from here. Whatever else you "
                                "left running is still on %2.")
                                 .arg(host, hostBefore));
        else if (!bootBefore.isEmpty() && boot && bootBefore != *boot)
            emit hostChanged(tr("%1 has restarted, which ended whatever ran on it. Batch jobs keep running, and a "
                                "build can be resumed.")
                                 .arg(host));
    });
}

} // namespace cloister
