#include "cluster/jobs/JobSubmitter.h"

#include "base/Text.h"
#include "cluster/jobs/JobChecks.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "store/JobRecords.h"
#include "tools/system/Files.h"

namespace cloister {

namespace {

// A trial also fails for some jobs that would be queued. Those are left for the terminal, where srun has the last word.
bool isCertain(const Failure &refusal)
{
    return refusal.kind != Failure::Kind::NoSuchNodes && refusal.kind != Failure::Kind::ReservationLater;
}

} // namespace

struct JobSubmitter::LostJob
{
    Submission submission;
    QString name;
    QDateTime sent;          // By the cluster's clock
    QSet<QString> otherJobs; // Those that were shown not to be this one
};

JobSubmitter::JobSubmitter(JobFeeds &feeds, QObject *parent)
    : QObject(parent)
    , m_feeds(feeds)
    , m_session(feeds.session())
{
}

Async<QString> JobSubmitter::submit(JobForm form, Choices choices)
{
    Q_ASSERT(!m_isBusy);
    m_isBusy = true;
    const JobPlan plan = planJob(form, choices);
    auto id = co_await checkAndSend(form, plan);
    m_isBusy = false;
    if (id && !id->isEmpty()) {
        // The job matters more than the record of it, which a full disk may prevent.
        m_session.reportStored(store::JobRecords(m_session.storageKey(), m_session.identity().clockLead)
                                   .saveForm(*id, form.pruned(), plan.script));
        m_feeds.expectChanges();
    }
    co_return id;
}

Async<QString> JobSubmitter::checkAndSend(JobForm form, JobPlan plan)
{
    if (!plan.isRunnable()) {
        const FieldProblem &problem = plan.problems.constFirst();
        co_return fail({.source = "form", .message = problem.message, .field = problem.field});
    }

    emit progressed(tr("Checking…"));
    const auto places = co_await checkJobPlaces(m_session, form, plan, form.isSubmitted(), this);
    if (!places)
        co_return fail(places.error());
    if (!form.isSubmitted())
        co_return co_await tryShell(form, plan);

    emit progressed(tr("Submitting…"));
    const auto submission = co_await m_session.scheduler().submit(plan, places->clock, this);
    if (!submission) {
        if (!places->made.isEmpty())
            co_await m_session.connection().ask(machine::removeMadeFoldersQuery(*places), this);
        co_return fail(withWorkshopAdvice(submission.error(), form, m_session.site()));
    }
    if (!submission->jobId.isEmpty()) {
        m_feeds.setRemarks(submission->jobId, distinct(warningsIn(*places) << submission->remarks).join(u'\n'));
        co_return submission->jobId;
    }
    LostJob lost{*submission, form.name, places->clock};
    co_return co_await lookFor(lost);
}

Async<QString> JobSubmitter::tryShell(JobForm form, JobPlan plan)
{
    if (!plan.isTrialExact)
        co_return QString();
    emit progressed(tr("Checking with %1…").arg(schedulerName()));
    const auto start = co_await m_session.scheduler().check(plan, 0s, this);
    if (!start && isCertain(start.error()))
        co_return fail(withWorkshopAdvice(start.error(), form, m_session.site()));
    co_return QString();
}

Async<QString> JobSubmitter::lookFor(LostJob &lost)
{
    // A busy scheduler may take a job some time after its tool has given up.
    for (int looksLeft = 3;;) {
        if (!m_session.isOnline()) {
            emit progressed(
                tr("The connection was lost before %1 answered. Log in again, and Cloister will look for the job.")
                    .arg(schedulerName()));
            emit awaitingConnection();
        }
        while (!m_session.isOnline())
            co_await nextSignal(&m_session, &SiteSession::stateChanged, this);

        emit progressed(tr("%1's answer was lost. Looking for the job…").arg(schedulerName()));
        auto id = co_await lookOnce(lost);
        if (id)
            co_return id;
        if (!m_session.isOnline())
            continue;
        if (--looksLeft == 0)
            co_return fail(
                {"submit", tr("%1's answer was lost, so the job may or may not be in the queue.").arg(schedulerName()),
                 id.error().text(),
                 tr("It was not sent again. Wait a few minutes, and look at your jobs before you submit it again.")});
        co_await sleepFor(4s, this);
    }
}

Async<QString> JobSubmitter::lookOnce(LostJob &lost)
{
    // The job may have ended and left the queue.
    const auto recent = co_await m_feeds.findRecent(std::nullopt, this);
    if (!recent)
        co_return fail(recent.error());

    QList<Job> candidates = foldArrays(*recent);
    // The scheduler's clock may be a little behind the login node's.
    candidates.removeIf(
        [&lost](const Job &job) { return lost.otherJobs.contains(job.id) || job.submitTime < lost.sent - 1min; });
    // Each question costs the scheduler two requests, so only the likeliest are asked about.
    constexpr qsizetype mostQuestions = 10;
    QList<Job> likeliest = candidates;
    std::ranges::stable_sort(likeliest, {}, [&lost](const Job &job) {
        return std::pair(job.name != lost.name, std::abs(lost.sent.secsTo(job.submitTime)));
    });
    for (const Job &job : likeliest.mid(0, mostQuestions)) {
        const std::optional<bool> isOurs = co_await lost.submission.made(job, this);
        // The parts of a heterogeneous job are listed as 80+0 and 80+1.
        if (isOurs == true)
            co_return JobId::onCluster(job.localId().section(u'+', 0, 0), job.cluster());
        if (isOurs == false)
            lost.otherJobs.insert(job.id);
    }

    QStringList doubtful;
    for (const Job &job : std::as_const(candidates)) {
        if (job.submitTime >= lost.sent && !lost.otherJobs.contains(job.id))
            doubtful << job.id;
    }
    // Nothing shows that a job will never arrive: a wrapper or the scheduler may still be holding it.
    co_return fail(
        {.message = doubtful.isEmpty()
                        ? tr("Cloister has not found it so far, but when %1 is busy, a job can appear minutes later.")
                              .arg(schedulerName())
                        : tr("Cloister could not tell whether it is one of these jobs: %1.")
                              .arg(excerpt(doubtful.join(", "_L1)))});
}

} // namespace cloister
