#include "cluster/tour/TourJob.h"

#include "base/Text.h"
#include "cluster/jobs/JobWait.h"
#include "cluster/wording/JobWording.h"

namespace cloister {

TourJob::TourJob(JobFeeds &feeds, QString id, bool isSpent)
    : m_feeds(feeds)
    , m_session(feeds.session())
    , m_id(std::move(id))
    , m_isSpent(isSpent)
{
    m_look.callOnTimeout(this, &TourJob::lookIfDue);
}

void TourJob::start()
{
    connect(&m_feeds.mine(), &Feed::changed, this, &TourJob::follow);
    if (!m_session.capabilities().hasJobs)
        m_earlier.emplace();
    else
        follow();
}

void TourJob::setAwaited(bool awaited)
{
    constexpr int mostLooks = 20;
    m_isAwaited = awaited;
    m_looksLeft = mostLooks;
    if (awaited)
        m_look.start(15s);
    else
        m_look.stop();
}

void TourJob::spendIfOver()
{
    m_isSpent = m_isSpent || (!m_id.isEmpty() && isOver());
}

StepState TourJob::stateOf(TourCondition condition) const
{
    if (const auto failure = m_feeds.mine().failure())
        return StepState::trouble(tr("Your jobs could not be listed. %1").arg(failure->text()));
    if (!m_earlier || (isUnderWay() && m_job.id.isEmpty()))
        return {};
    if (condition == TourCondition::JobEnded && !m_id.isEmpty() && isOver())
        return StepState::metIf(true);
    if (m_id.isEmpty() || m_isSpent)
        return StepState::waiting(m_session.scheduler().workbenchApi() ? tr("Waiting for you to start a workbench.")
                                                                       : tr("Waiting for you to start a job."));
    if (condition == TourCondition::JobSubmitted)
        return StepState::metIf(true);
    if (isOver())
        return outcomeState(condition);
    if (const auto why = whyNotRunning())
        return *why;
    return StepState::metIf(condition == TourCondition::JobRunning, tr("%1 is running.").arg(title()));
}

std::optional<StepState> TourJob::whyNotRunning() const
{
    if (m_id.isEmpty() || m_isSpent || (m_job.id.isEmpty() && !m_isGone))
        return std::nullopt;
    if (m_job.hasFailed())
        return outcomeState(TourCondition::JobRunning);
    if (isOver())
        return StepState::trouble(tr("%1 has ended, and this step needs it. Go back and start another.").arg(title()));
    if (m_job.isRunning())
        return std::nullopt;
    if (!m_job.isWaiting() || m_session.scheduler().workbenchApi())
        return StepState::waiting(u"%1: %2. %3"_s.arg(title(), stateText(m_job).toLower(), excerpt(m_job.reason)));
    const Explanation why = explainWait(m_job);
    return StepState{
        why.needsAction ? StepState::Kind::Trouble : StepState::Kind::Waiting,
        tr("%1 is waiting: %2. %3").arg(title(), why.brief, (m_feeds.limitOf(m_job) + u' ' + why.advice).trimmed())};
}

bool TourJob::isOver() const
{
    return m_isGone || m_job.hasEnded() || m_job.isStopped();
}

QString TourJob::title() const
{
    return m_session.scheduler().workbenchApi() ? tr("Pod %1").arg(m_id) : tr("Job %1").arg(m_id);
}

StepState TourJob::outcomeState(TourCondition condition) const
{
    if (m_isGone)
        return StepState::trouble(tr("%1 is no longer listed. Start another.").arg(title()));
    // A short job may have run and finished between two looks.
    if (condition == TourCondition::JobFailed ? m_job.hasFailed() : m_job.phase == Job::Phase::Completed)
        return StepState::metIf(true);
    const Explanation how = explainOutcome(m_job);
    if (m_job.hasFailed())
        return StepState::trouble(tr("%1 failed: %2. %3").arg(title(), how.brief, how.advice));
    return StepState::trouble(
        tr("%1 has ended (%2), but this step needs a different result. Start another job.").arg(title(), how.brief));
}

// It asks nothing on a clock of its own, so the site's pace and policy hold for it too.
void TourJob::follow()
{
    const FeedOf<QList<Job>> &feed = m_feeds.mine();
    const bool listsAll = m_session.capabilities().keepsEndedJobs;
    if (feed.failure() || (listsAll && !feed.hasData()))
        return;
    if (!m_earlier && !listsAll) {
        askForRecent();
        return;
    }
    const QList<Job> jobs = foldArrays(feed.value());
    if (!m_earlier)
        takeStock(jobs);
    adoptNew(jobs);
    const bool isListed = update(jobs);
    if (listsAll)
        m_isGone = !m_id.isEmpty() && !isListed;
    else if (!isListed && (isUnderWay() || m_isAwaited))
        askForRecent();
    emit changed();
}

void TourJob::askForRecent()
{
    if (!m_session.isOnline() || std::exchange(m_isAsking, true))
        return;
    // Accounting is asked only about a job that the controller has forgotten. All its other jobs are old.
    const QString sought = m_earlier && isUnderWay() ? m_id : QString();
    whenDone(m_feeds.findRecent(sought.isEmpty() ? QStringList() : QStringList{sought}, this),
             [this, sought](const Result<QList<Job>> &recent) {
                 m_isAsking = false;
                 if (!recent)
                     return;
                 const QList<Job> jobs = foldArrays(*recent);
                 const bool isFirst = !m_earlier;
                 if (isFirst)
                     takeStock(jobs);
                 else if (sought.isEmpty())
                     adoptNew(jobs);
                 if (!update(jobs) && isUnderWay()) {
                     m_isGone = sought == m_id;
                     if (isFirst)
                         askForRecent();
                 }
                 emit changed();
             });
}

void TourJob::takeStock(const QList<Job> &jobs)
{
    QSet<QString> ids{m_id};
    for (const Job &job : jobs) {
        // Starting a stopped workbench again is as good as making one.
        if (!job.isStopped())
            ids.insert(job.id);
    }
    m_earlier = ids;
}

void TourJob::adoptNew(const QList<Job> &jobs)
{
    if (!m_earlier)
        return;
    QSet<QString> &earlier = *m_earlier;
    update(jobs);
    for (const Job &job : jobs) {
        if (job.isStopped())
            earlier.remove(job.id);
        if (job.isStopped() || earlier.contains(job.id))
            continue;
        earlier.insert(job.id);
        // Someone whose lesson is under way may submit other work beside it.
        if (m_isSpent || !isUnderWay() || !m_job.isRunning()) {
            m_id = job.id;
            m_job = job;
            m_isSpent = m_isGone = false;
        }
    }
}

bool TourJob::update(const QList<Job> &jobs)
{
    const auto found = std::ranges::find(jobs, m_id, &Job::id);
    if (found != jobs.end())
        m_job = *found;
    return found != jobs.end();
}

// A site's usual minute between polls is a long time in a lesson.
void TourJob::lookIfDue()
{
    if (!isUnderWay() || !mayLookEarly(m_feeds))
        return;
    m_feeds.mine().expire();
    if (--m_looksLeft == 0)
        m_look.stop();
}

} // namespace cloister
