#include "widgets/jobs/JobColumns.h"

#include "base/Text.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"

namespace cloister {

namespace {

QString idText(const Job &job)
{
    return job.isFoldedArray() ? Tr::tr("%1 (%2)").arg(job.id, Tr::tr("%n task(s)", nullptr, int(job.taskCount)))
                               : job.id;
}

std::optional<qint64> thousandths(const std::optional<double> &fraction)
{
    return fraction ? std::optional(qRound64(*fraction * 1000)) : std::nullopt;
}

KeyedModel<Job>::Column efficiencyColumn(const QString &title, std::optional<double> (*efficiency)(const Job &))
{
    return {title,
            [efficiency](const Job &job) { return percentText(efficiency(job)); },
            [efficiency](const Job &job) { return thousandths(efficiency(job)); },
            {},
            Tr::tr("%1 (%)").arg(title),
            [efficiency](const Job &job) { return percentText(efficiency(job)).section(u' ', 0, 0); }};
}

KeyedModel<AccountUse>::Column hoursColumn(const QString &title, double AccountUse::*hours)
{
    return {title, [hours](const AccountUse &use) { return QString::number(use.*hours, 'f', 1); },
            [hours](const AccountUse &use) { return thousandths(use.*hours); }};
}

KeyedModel<Job>::Column idColumn()
{
    return {Tr::tr("Job"), idText, {}, {}, Tr::tr("Job"), &Job::id};
}

KeyedModel<Job>::Column gpusColumn()
{
    return {Tr::tr("GPUs"),         gpusText,
            &Job::acceleratorCount, {},
            Tr::tr("GPUs"),         [](const Job &job) { return numberText(job.acceleratorCount()); }};
}

QString usedText(const QString &held, const std::optional<double> &efficiency, const QString &pattern)
{
    return efficiency ? pattern.arg(held, percentText(efficiency)) : held;
}

} // namespace

QIcon stateIcon(const Job &job)
{
    const bool hasFailedTasks = std::ranges::any_of(job.taskStates.keys(), [](const QString &state) {
        Job task;
        task.setState(state);
        return task.hasFailed();
    });
    if (job.hasFailed())
        return themedIcon("failed", &Colours::danger);
    if (hasFailedTasks || (job.isWaiting() && !job.isHeld() && explainWait(job).needsAction))
        return themedIcon("warning", &Colours::warning);
    if (job.isRunning())
        return themedIcon("running", &Colours::accent);
    if (job.phase == Job::Phase::Completed)
        return themedIcon("check", &Colours::good);
    if (job.phase == Job::Phase::Waiting || job.phase == Job::Phase::Stopping)
        return themedIcon("wait");
    return themedIcon(job.hasEnded() ? u"stopped"_s : u"paused"_s);
}

QVariant timeGauge(const Job &job)
{
    if (!job.timeLeft() || job.isFoldedArray())
        return {};
    return double(job.elapsed.value_or(0s).count()) / double(std::max(1s, job.timeLimit.value_or(1s)).count());
}

QVariant gpuGauge(const Job &job, const GpuWatch &gpus)
{
    if (!job.isRunning() || !job.hasAccelerators() || job.isFoldedArray())
        return {};
    const GpuWatch::Subject *subject = gpus.subject(job.id);
    return subject ? QVariant::fromValue(subject->isWatched ? subject->history.recentUtilisation() : QList<double>())
                   : QVariant();
}

QList<KeyedModel<Job>::Column> queueColumns(const GpuWatch &gpus)
{
    KeyedModel<Job>::Column held = gpusColumn();
    held.gauge = [&gpus](const Job &job) { return gpuGauge(job, gpus); };
    return {idColumn(),
            {Tr::tr("Name"), &Job::name},
            {Tr::tr("User"), &Job::user},
            {Tr::tr("State"), qOverload<const Job &>(stateText), {}, stateIcon},
            {Tr::tr("Partition"), [](const Job &job) { return job.partitions.join(", "_L1); }},
            held,
            {Tr::tr("Nodes"), &Job::nodeList},
            {.title = Tr::tr("Progress"),
             .text = progressText,
             .number = [](const Job &job) { return job.timeLeft().value_or(Seconds::max()).count(); },
             .gauge = timeGauge}};
}

QList<KeyedModel<Job>::Column> historyColumns()
{
    return {idColumn(),
            {Tr::tr("Name"), &Job::name},
            {Tr::tr("Account"), &Job::account},
            {Tr::tr("Ended"),
             [](const Job &job) { return formatMoment(job.endTime); },
             [](const Job &job) { return job.endTime.toSecsSinceEpoch(); },
             {},
             Tr::tr("Ended"),
             [](const Job &job) { return job.endTime.toUTC().toString(Qt::ISODate); }},
            {Tr::tr("Ran for"),
             [](const Job &job) { return durationText(job.elapsedInAll()); },
             [](const Job &job) { return job.elapsedInAll().value_or(0s).count(); },
             {},
             Tr::tr("Ran for (s)"),
             [](const Job &job) {
                 return job.elapsed ? QString::number(job.elapsedInAll().value_or(0s).count()) : QString();
             }},
            gpusColumn(),
            efficiencyColumn(Tr::tr("CPU use"), cpuEfficiency),
            efficiencyColumn(Tr::tr("Memory use"), memoryEfficiency),
            {Tr::tr("Result"), progressText, {}, stateIcon}};
}

QList<KeyedModel<AccountUse>::Column> usageColumns()
{
    return {{Tr::tr("Account"), &AccountUse::account},
            {Tr::tr("Your jobs"), [](const AccountUse &use) { return QString::number(use.jobs); }, &AccountUse::jobs},
            hoursColumn(Tr::tr("GPU-hours"), &AccountUse::gpuHours),
            hoursColumn(Tr::tr("CPU-hours"), &AccountUse::cpuHours),
            {Tr::tr("Fair share, from 0 to 1"), [](const AccountUse &use) { return fairShareText(use.fairShare); },
             [](const AccountUse &use) { return thousandths(use.fairShare); }}};
}

FactList::Facts jobFacts(const Job &job)
{
    const auto moment = [](const QDateTime &time) { return time.isValid() ? formatMoment(time) : QString(); };
    const QString limit = job.timeLimit ? formatDuration(*job.timeLimit) : Tr::tr("no limit");
    QString time = job.isWaiting() ? limit : Tr::tr("%1 of %2").arg(durationText(job.elapsed), limit);
    if (job.timeLeft())
        time += u'\n' + progressText(job);
    QString restarts = job.restarts > 0 ? QString::number(job.restarts) : QString();
    if (job.earlierRuns > 0s)
        restarts = Tr::tr("%1 (it ran for %2 in all)").arg(restarts, durationText(job.elapsedInAll()));
    return {{Tr::tr("State"), stateText(job)},
            {Tr::tr("Time"), time},
            {Tr::tr("Restarts"), restarts},
            {kindPlural(job.acceleratorKind), job.gpuText()},
            {Tr::tr("CPUs"), usedText(numberText(job.cpus), cpuEfficiency(job), Tr::tr("%1 (%2 busy)"))},
            {Tr::tr("Memory"), usedText(sizeText(job.memory), memoryEfficiency(job), Tr::tr("%1, %2 used at most"))},
            {Tr::tr("Nodes"), job.nodeList},
            {Tr::tr("Partition"), job.partitions.join(", "_L1)},
            {Tr::tr("Account"), job.account},
            {Tr::tr("Submitted"), moment(job.submitTime)},
            {job.isWaiting() ? Tr::tr("Likely start") : Tr::tr("Started"), moment(job.startTime)},
            {Tr::tr("Ended"), job.hasEnded() ? moment(job.endTime) : QString()},
            {Tr::tr("Slurm says"), job.reason}};
}

} // namespace cloister
