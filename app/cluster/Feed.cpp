#include "cluster/Feed.h"

#include <QRandomGenerator>

namespace cloister {

namespace {
constexpr Seconds briskInterval = 3s;
constexpr Seconds briskSpell = 20s;
} // namespace

Feed::Feed()
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &Feed::refresh);
}

void Feed::refresh()
{
    if (!m_online)
        return;
    m_timer.stop();
    m_again = m_loading;
    if (!std::exchange(m_loading, true))
        fetch();
}

void Feed::forget()
{
    clear();
    m_updated = {};
    m_failure.reset();
    m_dropsAnswer = m_loading;
    expire();
    emit changed();
}

void Feed::hurry()
{
    m_briskUntil.setRemainingTime(briskSpell);
    expire();
}

void Feed::expire()
{
    if (!m_viewers.isEmpty())
        refresh();
    else
        m_due.setRemainingTime(0);
}

void Feed::setWanted(const QObject *viewer, bool wanted)
{
    if (wanted)
        m_viewers.insert(viewer);
    else
        m_viewers.remove(viewer);
    schedule();
}

void Feed::setInterval(Seconds interval)
{
    m_interval = interval;
}

void Feed::setOnline(bool online)
{
    m_online = online;
    m_due.setRemainingTime(0);
    schedule();
}

void Feed::settle(const std::optional<Failure> &failure)
{
    m_loading = false;
    if (std::exchange(m_dropsAnswer, false)) {
        clear();
        refresh();
        return;
    }
    m_failure = failure;
    if (!failure)
        m_updated = QDateTime::currentDateTimeUtc();

    // The jitter keeps copies that started together from staying in step.
    const auto interval = m_briskUntil.hasExpired() ? m_interval : std::min(m_interval, briskInterval);
    const double jitter = 1 + QRandomGenerator::global()->bounded(0.1);
    m_due = interval > 0s ? QDeadlineTimer(std::chrono::duration_cast<std::chrono::milliseconds>(interval * jitter))
                          : QDeadlineTimer(QDeadlineTimer::Forever);
    if (std::exchange(m_again, false))
        refresh();
    schedule();
    emit changed();
}

// The next poll is timed from the end of the last, so a slow controller never gets a pile of requests.
void Feed::schedule()
{
    if (m_online && !m_loading && !m_viewers.isEmpty() && !m_due.isForever())
        m_timer.start(std::chrono::ceil<std::chrono::milliseconds>(m_due.remainingTimeAsDuration()));
    else
        m_timer.stop();
}

} // namespace cloister
