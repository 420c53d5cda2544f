#include "cluster/jobs/JobSubmitter.h"

#include "base/Text.h"
#include "cluster/jobs/JobActions.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/JobTrial.h"
#include "schedulers/slurm/Submission.h"
#include "store/JobRecords.h"
#include "tools/system/Files.h"

#include <utility>

namespace cloister {

namespace {

using TagMatch = slurm::SubmissionTag::Match;

// As sbatch would have given it. The parts of a heterogeneous job are listed as 80+0 and 80+1.
QString submittedId(const Job &job)
{
    return job.id.section(u'+', 0, 0);
}

} // namespace

JobSubmitter::JobSubmitter(Cluster &cluster, QObject *parent)
    : QObject(parent)
    , m_cluster(cluster)
{
    m_nextLook.setSingleShot(true);
    m_nextLook.callOnTimeout(this, &JobSubmitter::lookForJob);
    connect(&cluster, &Cluster::stateChanged, this, [this] {
        if (m_cluster.isOnline() && m_looksLeft > 0)
            m_nextLook.start(0);
    });
}

void JobSubmitter::start(const JobForm &form, const Callback<QString> &done)
{
    Q_ASSERT(!isBusy());
    m_form = form.pruned();
    m_plan = planJob(form, m_cluster.choices());
    m_done = done;
    if (!m_plan.isRunnable()) {
        const FieldProblem &problem = m_plan.problems.constFirst();
        finish(fail({.source = "form", .message = problem.message, .field = problem.field}));
        return;
    }
    emit progressed(tr("Checking with Slurm…"));
    checkJob(m_cluster, form, this, [this](const Result<QDateTime> &start) {
        // Some sites keep sbatch out of their interactive partitions. srun will speak for itself.
        const bool mayDiffer = !start && !m_form.isSubmitted() && start.error().source != u"check"
                               && (start.error().field.isEmpty() || start.error().field == u"partition")
                               && !start.error().detail.contains("configuration"_L1);
        if (!start && !(mayDiffer && m_cluster.isOnline()))
            finish(fail(start.error()));
        else if (m_form.isSubmitted())
            submit();
        else
            finish(QString());
    });
}

void JobSubmitter::submit()
{
    m_cluster.connection().ask(
        machine::checkJobQuery(m_plan.places, true), this, [this](const Result<QDateTime> &clock) {
            if (!clock) {
                finish(fail(clock.error()));
                return;
            }
            m_sent = *clock;
            m_tag = slurm::SubmissionTag::attachTo(m_plan.command);
            m_otherJobs.clear();
            emit progressed(tr("Submitting…"));
            m_cluster.connection().ask(
                slurm::submitQuery(m_plan.command), this, [this](const Result<std::optional<QString>> &id) {
                    if (!id || *id) {
                        finish(id.map([](const std::optional<QString> &known) { return known.value_or(QString()); }));
                        return;
                    }
                    // A busy controller may take a job some time after sbatch has given up.
                    m_looksLeft = 3;
                    lookForJob();
                });
        });
}

void JobSubmitter::lookForJob()
{
    if (!m_cluster.isOnline()) {
        emit progressed(
            tr("The connection was lost before Slurm answered. Sign in again, and Cloister will look for the job."));
        emit awaitingConnection();
        return;
    }
    emit progressed(tr("Slurm's answer was lost. Looking for the job…"));
    // The job may have ended and left the queue.
    const auto isEnough = [](const QList<Job> &) { return false; };
    m_look = std::make_unique<QObject>();
    findRecentJobs(m_cluster, isEnough, m_look.get(), [this](const Result<QList<Job>> &jobs) {
        if (jobs)
            examine(foldArrays(*jobs));
        else
            lookAgainOrGiveUp(jobs.error().text());
    });
}

void JobSubmitter::examine(const QList<Job> &jobs)
{
    QList<Job> candidates;
    m_doubtfulJobs.clear();
    for (const Job &job : jobs) {
        // The controller's clock may be a little behind the login node's.
        if (m_otherJobs.contains(job.id) || job.submitTime < m_sent - 1min)
            continue;
        candidates << job;
        if (job.submitTime >= m_sent)
            m_doubtfulJobs << job.id;
    }
    // Each script costs Slurm two requests, so only the likeliest are read.
    constexpr qsizetype mostScripts = 10;
    std::ranges::stable_sort(candidates, {}, [this](const Job &job) {
        return std::pair(job.name != m_form.name, std::abs(m_sent.secsTo(job.submitTime)));
    });
    readScripts(candidates.mid(0, mostScripts));
}

void JobSubmitter::readScripts(const QList<Job> &jobs)
{
    if (jobs.isEmpty()) {
        // Nothing shows that a job will never arrive: a wrapper or the controller may still be holding it.
        lookAgainOrGiveUp(m_doubtfulJobs.isEmpty()
                              ? tr("Cloister has not found it so far, but a busy Slurm can take a job minutes later.")
                              : tr("Cloister could not tell whether it is one of these jobs: %1.")
                                    .arg(excerpt(m_doubtfulJobs.join(", "_L1))));
        return;
    }
    m_cluster.connection().ask(slurm::batchScriptQuery(jobs.first()), m_look.get(),
                               [this, jobs](const Result<slurm::BatchScript> &script) {
                                   const TagMatch match = m_tag.matches(script.value_or(slurm::BatchScript()));
                                   if (match == TagMatch::Yes) {
                                       finish(submittedId(jobs.first()));
                                       return;
                                   }
                                   if (match == TagMatch::No) {
                                       m_otherJobs.insert(jobs.first().id);
                                       m_doubtfulJobs.removeOne(jobs.first().id);
                                   }
                                   readScripts(jobs.sliced(1));
                               });
}

void JobSubmitter::lookAgainOrGiveUp(const QString &doubt)
{
    if (!m_cluster.isOnline() || --m_looksLeft > 0)
        m_nextLook.start(4s);
    else
        finish(
            fail({"sbatch", tr("Slurm's answer was lost, so the job may or may not be in the queue."), doubt,
                  tr("It was not sent again. Wait a few minutes, and look at your jobs before you submit it again.")}));
}

void JobSubmitter::finish(const Result<QString> &result)
{
    m_looksLeft = 0;
    m_nextLook.stop();
    if (result && !result->isEmpty()) {
        // The job matters more than the record of it, which a full disk may prevent.
        m_cluster.reportStored(store::JobRecords(m_cluster.storageKey()).saveForm(*result, m_form));
        m_cluster.expectJobChanges();
    }
    std::exchange(m_done, nullptr)(result);
}

} // namespace cloister
