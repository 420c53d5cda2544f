#include "cluster/jobs/JobSubmitter.h"

#include "cluster/jobs/JobActions.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/JobTrial.h"
#include "model/Text.h"
#include "sources/slurm/Submission.h"
#include "sources/system/Files.h"
#include "store/JobRecords.h"

#include <utility>

namespace cloister {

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
            for (const Job &job : foldArrays(m_cluster.myJobs().value()))
                m_earlierJobs.insert(job.id);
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
    const auto isOurs = [this](const Job &job) {
        return job.submitTime >= m_sent && (m_form.name.isEmpty() || job.name == m_form.name)
               && !m_earlierJobs.contains(job.id);
    };
    const auto isThere = [isOurs](const QList<Job> &jobs) { return std::ranges::any_of(foldArrays(jobs), isOurs); };
    findRecentJobs(m_cluster, isThere, this, [this, isOurs](const Result<QList<Job>> &jobs) {
        if (!isBusy())
            return;
        const QList<Job> folded = foldArrays(jobs.value_or(QList<Job>()));
        if (const auto ours = std::ranges::find_if(folded, isOurs); ours != folded.end())
            finish(ours->id);
        else if (!m_cluster.isOnline() || --m_looksLeft > 0)
            m_nextLook.start(4s);
        else if (jobs)
            finish(fail({.source = "sbatch",
                         .message = tr("Slurm's answer was lost, and the job is not in the queue."),
                         .advice = tr("It was not sent again. You can submit it now.")}));
        else
            finish(fail({"sbatch", tr("Slurm's answer was lost, so the job may or may not be in the queue."),
                         jobs.error().text(), tr("Look at your jobs before you submit it again.")}));
    });
}

void JobSubmitter::finish(const Result<QString> &result)
{
    m_looksLeft = 0;
    m_nextLook.stop();
    if (result && !result->isEmpty()) {
        m_earlierJobs.insert(*result);
        // The job matters more than the record of it, which a full disk may prevent.
        m_cluster.reportStored(store::JobRecords(m_cluster.storageKey()).saveForm(*result, m_form));
        m_cluster.expectJobChanges();
    }
    std::exchange(m_done, nullptr)(result);
}

} // namespace cloister
