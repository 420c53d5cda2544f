#include "cluster/alerts/Absence.h"

#include "base/Lists.h"
#include "store/JobRecords.h"
#include "store/LastSeen.h"

namespace cloister {

Absence::Absence(JobFeeds &feeds)
    : m_feeds(feeds)
    , m_session(feeds.session())
{
    connect(&feeds.mine(), &Feed::changed, this, &Absence::follow);
}

Absence::~Absence()
{
    save();
}

void Absence::follow()
{
    const auto &mine = m_feeds.mine();
    if (!mine.hasData() || mine.failure() || !m_session.takesJobs() || m_session.site().isSimulated())
        return;
    const QDateTime now = mine.updated() + m_session.identity().clockLead;
    m_seen = now;
    // A job that is still cleaning up has its end time already, but nobody has been told how it ended.
    for (const Job &job : mine.value()) {
        if (job.phase == Job::Phase::Stopping && job.startTime.isValid())
            m_seen = std::min(m_seen, job.startTime + job.elapsed.value_or(0s) - 1s);
    }
    if (m_stage == Stage::NotStarted)
        launch(catchUp(now, mine.value()));
    else if (m_nextSave.hasExpired())
        save();
}

Task<> Absence::catchUp(QDateTime until, QList<Job> queue)
{
    constexpr qint64 mostDays = 30;
    m_stage = Stage::CatchingUp;
    const QDateTime since = store::loadLastSeen(m_session.storageKey()).value_or(QDateTime());
    bool knowsAll = true;
    if (since.isValid()) {
        const int days = int(std::clamp<qint64>(since.daysTo(until) + 1, 1, mostDays));
        auto past = co_await m_session.scheduler().fetchHistory(days, this);
        knowsAll = past.has_value();
        if (!knowsAll)
            past = co_await m_session.scheduler().fetchRecentJobs(this);
        if (!past) {
            m_stage = Stage::NotStarted;
            co_return;
        }
        const QStringList queued = transformed(foldArrays(queue), &Job::id);
        const QList<Job> ended = foldArrays(filtered(*past, &Job::hasEnded));
        QSet<QString> recent;
        for (const Job &job : std::as_const(*past)) {
            if (job.hasEnded() && job.endTime > since && job.endTime <= until && job.phase != Job::Phase::Cancelled)
                recent.insert(job.arrayId().isEmpty() ? job.id : job.arrayId());
        }
        const store::JobRecords records(m_session.storageKey());
        emit jobsEnded(filtered(ended, [&](const Job &job) {
            return recent.contains(job.id) && !job.isInteractive && (job.hasFailed() || !queued.contains(job.id))
                   && records.form(job).value_or(JobForm{.kind = JobForm::Kind::Batch}).kind == JobForm::Kind::Batch;
        }));
    }
    // If accounting did not answer, the next start asks about the same time again.
    m_stage = knowsAll ? Stage::Following : Stage::Incomplete;
    save();
}

void Absence::save()
{
    if (m_stage != Stage::Following)
        return;
    m_nextSave.setRemainingTime(5min);
    m_session.reportStored(store::saveLastSeen(m_session.storageKey(), m_seen));
}

} // namespace cloister
