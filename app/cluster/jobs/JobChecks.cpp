#include "cluster/jobs/JobChecks.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/WorkshopJobs.h"
#include "cluster/wording/JobWording.h"
#include "tools/software/Poplar.h"
#include "tools/system/Files.h"

#include <utility>

namespace cloister {

namespace {

// Nothing if the scheduler gives no time.
Async<std::optional<Seconds>> estimateWait(SiteSession &session, JobPlan plan, QObject *context)
{
    const auto start = co_await session.scheduler().check(plan, 0s, context);
    co_return start.map([&session](const QDateTime &time) {
        return time.isValid() ? std::optional(Seconds(session.identity().clusterTime().secsTo(time))) : std::nullopt;
    });
}

} // namespace

Async<machine::PlacesReport> checkJobPlaces(SiteSession &session, JobForm form, JobPlan plan, bool prepare,
                                            QObject *context)
{
    if (form.needsNewJob()) {
        if (const auto turn = co_await checkWorkshopTurn(session, form, context); !turn)
            co_return fail(turn.error());
    }
    if (form.kind == JobForm::Kind::App) {
        if (const auto allowed = co_await session.checkForwarding(context); !allowed)
            co_return fail(allowed.error());
    }
    if (!plan.places.sdk.isEmpty()) {
        if (const auto enabled = co_await session.connection().ask(poplar::enableQuery(plan.places.sdk), context);
            !enabled)
            co_return fail(enabled.error());
    }
    auto query = machine::checkJobQuery(plan.places, prepare);
    query.command = session.onHost(AppPlace::fromKey(form.place).host, query.command);
    co_return co_await session.connection().ask(query, context);
}

QStringList warningsIn(const machine::PlacesReport &report)
{
    return transformed(report.lacking, [](const QString &folder) {
        return Tr::tr("You cannot write in %1 from the login node. The job will fail unless it can write there from "
                      "its compute node.")
            .arg(folder);
    });
}

Async<QString> forecastJob(SiteSession &session, JobForm form, JobPlan plan, QObject *context)
{
    const auto places = co_await checkJobPlaces(session, form, plan, false, context);
    if (!places)
        co_return fail(places.error());
    if (!form.needsNewJob())
        co_return Tr::tr("No problems were found. The app should start.");
    const auto wait = co_await estimateWait(session, plan, context);
    const QString scheduler = session.scheduler().name();
    QStringList sentences = warningsIn(*places);
    // The trial fails alike for nodes that are out of service and for nodes that do not exist.
    if (!plan.whyItWaits.isEmpty() && (wait || wait.error().kind == Failure::Kind::NoSuchNodes))
        sentences << Tr::tr("%1 would accept this job, but it would have to wait.").arg(scheduler);
    else if (!wait)
        co_return fail(withWorkshopAdvice(wait.error(), form, session.site()));
    else if (plan.looksDoomed())
        sentences
            << Tr::tr("%1 would accept this job. If the warning above is right, it may not start.").arg(scheduler);
    else
        sentences << Tr::tr("%1 would accept this job, and start it %2.").arg(scheduler, startText(*wait));
    co_return sentences.join(u'\n');
}

QString StartEstimate::text() const
{
    const QString place = model.isEmpty() ? partition : Tr::tr("%1 in %2").arg(model, partition);
    return u"%1: %2"_s.arg(place, wait ? startText(*wait) : Tr::tr("refused"));
}

Task<QList<StartEstimate>> compareStarts(SiteSession &session, JobForm form, Choices choices, QObject *context)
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
        const JobPlan plan = planJob(there, choices);
        const bool mayFit = !partition.limits.hidden && suitsEnvironment && isSameKind && !plan.looksDoomed();
        if ((isChosen || mayFit) && plan.isRunnable() && plan.whyItWaits.isEmpty())
            forms.insert(isChosen ? 0 : forms.size(), there);
    }

    QList<StartEstimate> estimates;
    for (const JobForm &there : forms.mid(0, mostPartitions)) {
        const QList<Accelerator> gpus = choices.partition(there.partition)->accelerators;
        const auto wait = co_await estimateWait(session, planJob(there, choices), context);
        estimates << StartEstimate{there.partition,
                                   gpus.size() == 1 && there.gpus > 0 ? gpus.first().label() : QString(), wait};
    }
    std::ranges::stable_sort(estimates, {}, [](const StartEstimate &item) {
        return std::pair(!item.wait, std::max<Seconds>(2min, item.wait.value_or(0s).value_or(0s)));
    });
    co_return estimates;
}

} // namespace cloister
