#include "cluster/jobs/JobTrial.h"

#include "base/Text.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/JobWording.h"
#include "cluster/workshop/WorkshopJobs.h"
#include "schedulers/slurm/Submission.h"
#include "tools/software/Poplar.h"
#include "tools/system/Files.h"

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

} // namespace cloister
