#include "cluster/jobs/JobChecks.h"

#include "base/Text.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "cluster/wording/JobWording.h"
#include "tools/software/Poplar.h"
#include "tools/system/Files.h"

#include <utility>

namespace cloister {

Async<QDateTime> checkJob(Session &session, JobForm form, JobPlan plan, QObject *context)
{
    if (const auto turn = co_await checkWorkshopTurn(session, form, context); !turn)
        co_return fail(turn.error());
    if (!plan.places.sdk.isEmpty()) {
        if (const auto enabled = co_await session.connection().ask(poplar::enableQuery(plan.places.sdk), context);
            !enabled)
            co_return fail(enabled.error());
    }
    if (auto places = co_await session.connection().ask(machine::checkJobQuery(plan.places, false), context); !places)
        co_return places;
    const auto start = co_await session.scheduler().check(plan, 0s, context);
    co_return start.map_error([&](const Failure &why) { return withWorkshopAdvice(why, form, session.site()); });
}

QString StartEstimate::text() const
{
    const QString place = model.isEmpty() ? partition : Tr::tr("%1 in %2").arg(model, partition);
    return u"%1: %2"_s.arg(place, start ? startText(*start) : Tr::tr("refused"));
}

Task<QList<StartEstimate>> compareStarts(Session &session, JobForm form, Choices choices, QObject *context)
{
    // Each question locks the controller.
    constexpr qsizetype mostPartitions = 6;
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

    QList<StartEstimate> estimates;
    for (const JobForm &there : forms.mid(0, mostPartitions)) {
        const QList<Accelerator> gpus = choices.partition(there.partition)->accelerators;
        const auto start = co_await session.scheduler().check(planJob(there, choices), 0s, context);
        estimates << StartEstimate{there.partition,
                                   gpus.size() == 1 && there.gpus > 0 ? gpus.first().label() : QString(), start};
    }
    const QDateTime soon = QDateTime::currentDateTimeUtc() + 2min;
    std::ranges::stable_sort(estimates, {}, [&soon](const StartEstimate &item) {
        return std::pair(!item.start, std::max(soon, item.start.value_or(soon)));
    });
    co_return estimates;
}

} // namespace cloister
