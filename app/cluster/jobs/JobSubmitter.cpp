#include "cluster/jobs/JobSubmitter.h"

#include "cluster/jobs/JobActions.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/JobWording.h"
#include "cluster/workshop/WorkshopJobs.h"
#include "model/Text.h"
#include "sources/slurm/Submission.h"
#include "sources/software/Poplar.h"
#include "sources/system/Files.h"
#include "store/JobRecords.h"

#include <utility>

namespace cloister {

namespace {

using Estimates = QList<StartEstimate>;

void estimateInTurn(Cluster &cluster, QList<JobForm> forms, const Estimates &found, QObject *context,
                    const std::function<void(const Estimates &)> &done)
{
    if (forms.isEmpty()) {
        Estimates sorted = found;
        const QDateTime soon = QDateTime::currentDateTimeUtc() + 2min;
        std::ranges::stable_sort(sorted, {}, [&soon](const StartEstimate &item) {
            return std::pair(!item.start, std::max(soon, item.start.value_or(soon)));
        });
        done(sorted);
        return;
    }
    const JobForm form = forms.takeFirst();
    const Choices choices = cluster.choices();
    const QList<Accelerator> gpus =
        choices.partition(form.partition) ? choices.partition(form.partition)->accelerators : QList<Accelerator>();
    const QString model = gpus.size() == 1 && form.gpus > 0 ? gpus.first().label() : QString();
    cluster.connection().ask(
        slurm::testOnlyQuery(planJob(form, choices).trial), context, [=, &cluster](const Result<QDateTime> &start) {
            estimateInTurn(cluster, forms, found + Estimates{{form.partition, model, start}}, context, done);
        });
}

void tryJobPlan(Cluster &cluster, const JobPlan &plan, QObject *context, const Callback<QDateTime> &done)
{
    cluster.connection().ask(machine::checkJobQuery(plan.places, false), context,
                             [&cluster, plan, context, done](const Result<QDateTime> &places) {
                                 if (places)
                                     cluster.connection().ask(slurm::testOnlyQuery(plan.trial), context, done);
                                 else
                                     done(places);
                             });
}

void tryWithSdk(Cluster &cluster, const JobPlan &plan, QObject *context, const Callback<QDateTime> &done)
{
    if (plan.places.sdk.isEmpty()) {
        tryJobPlan(cluster, plan, context, done);
        return;
    }
    cluster.connection().ask(poplar::enableQuery(plan.places.sdk), context,
                             [&cluster, plan, context, done](const Result<void> &enabled) {
                                 if (enabled)
                                     tryJobPlan(cluster, plan, context, done);
                                 else
                                     done(fail(enabled.error()));
                             });
}

} // namespace

void checkJob(Cluster &cluster, const JobForm &form, QObject *context, const Callback<QDateTime> &done)
{
    const auto advise = [&cluster, form, done](const Result<QDateTime> &start) {
        done(start.map_error([&](const Failure &why) { return withWorkshopAdvice(why, form, cluster.site()); }));
    };
    checkWorkshopTurn(cluster, form, context, [&cluster, form, context, done, advise](const Result<void> &turn) {
        if (turn)
            tryWithSdk(cluster, planJob(form, cluster.choices()), context, advise);
        else
            done(fail(turn.error()));
    });
}

QString StartEstimate::text() const
{
    const QString place = model.isEmpty() ? partition : Tr::tr("%1 in %2").arg(model, partition);
    return u"%1: %2"_s.arg(place, start ? startText(*start) : Tr::tr("refused"));
}

void compareStarts(Cluster &cluster, const JobForm &form, QObject *context,
                   const std::function<void(const Estimates &)> &done)
{
    // Each question locks the controller.
    constexpr qsizetype mostPartitions = 6;
    const Choices choices = cluster.choices();
    const Environment *environment = choices.environment(planJob(form, choices).places.environment);
    QList<JobForm> forms;
    for (const PartitionChoice &partition : choices.partitions) {
        JobForm there = form;
        there.partition = partition.limits.name;
        there.command = "true";
        const bool isChosen = there.partition == form.partition;
        const bool suitsEnvironment = !environment || partition.arch.isEmpty() || partition.arch == environment->arch;
        const bool isSameKind = partition.request.kind == choices.request(form.partition).kind;
        if ((isChosen || (!partition.limits.hidden && suitsEnvironment && isSameKind))
            && planJob(there, choices).isRunnable())
            forms.insert(isChosen ? 0 : forms.size(), there);
    }
    estimateInTurn(cluster, forms.mid(0, mostPartitions), {}, context, done);
}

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
