#include "widgets/jobs/JobColumns.h"

#include "base/Text.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"
#include "widgets/theme/Icons.h"
#include "widgets/theme/Theme.h"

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
    return {Tr::tr("GPUs"),         &Job::gpuText,
            &Job::acceleratorCount, {},
            Tr::tr("GPUs"),         [](const Job &job) { return numberText(job.acceleratorCount()); }};
}

QIcon troubleIcon(const Job &job)
{
    return job.hasFailed() || (job.isWaiting() && explainWait(job).needsAction)
               ? themedIcon("warning", &Colours::warning)
               : QIcon();
}

QString usedText(const QString &held, const std::optional<double> &efficiency, const QString &pattern)
{
    return efficiency ? pattern.arg(held, percentText(efficiency)) : held;
}

} // namespace

QList<KeyedModel<Job>::Column> queueColumns()
{
    return {idColumn(),
            {Tr::tr("Name"), &Job::name},
            {Tr::tr("User"), &Job::user},
            {Tr::tr("State"), qOverload<const Job &>(stateText)},
            {Tr::tr("Partition"), [](const Job &job) { return job.partitions.join(", "_L1); }},
            gpusColumn(),
            {Tr::tr("Nodes"), &Job::nodeList},
            {Tr::tr("Progress"), progressText,
             [](const Job &job) { return job.timeLeft().value_or(Seconds::max()).count(); }, troubleIcon}};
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
             [](const Job &job) { return durationText(job.elapsed); },
             [](const Job &job) { return job.elapsed.value_or(0s).count(); },
             {},
             Tr::tr("Ran for (s)"),
             [](const Job &job) { return job.elapsed ? QString::number(job.elapsed->count()) : QString(); }},
            gpusColumn(),
            efficiencyColumn(Tr::tr("CPU use"), cpuEfficiency),
            efficiencyColumn(Tr::tr("Memory use"), memoryEfficiency),
            {Tr::tr("How it went"), progressText, {}, troubleIcon}};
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
    return {{Tr::tr("State"), stateText(job)},
            {Tr::tr("Time"), time},
            {kindPlural(job.acceleratorKind), job.gpuText()},
            {Tr::tr("CPUs"), usedText(numberText(job.cpus), cpuEfficiency(job), Tr::tr("%1, %2 busy"))},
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
