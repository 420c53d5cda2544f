#include "cluster/usage/UsageWording.h"

#include "base/Text.h"

#include <QLocale>

namespace cloister {

namespace {

constexpr double secondsInHour = 3600;

std::optional<double> gpuHoursLeft(const JobTotal &total, const ProjectUse *project)
{
    if (!project || total.kind != Accelerator::Kind::Gpu)
        return std::nullopt;
    const auto left = project->tightest(QString(gpuResource)).value_or(Allocation()).left();
    return left ? std::optional(double(*left) / secondsInHour) : std::nullopt;
}

Json useJson(Json json, const Resources &use)
{
    json["gpu_seconds"] = use.value(gpuResource);
    json["cpu_seconds"] = use.value(cpuResource);
    json["gpu_hours"] = double(use.value(gpuResource)) / secondsInHour;
    json["cpu_hours"] = double(use.value(cpuResource)) / secondsInHour;
    json["billing_seconds"] = use.value("billing");
    return json;
}

Json projectJson(const UsageReport &report, const ProjectUse &project)
{
    Json json = useJson({{"account", project.account}}, project.total);
    json["allocations"] = jsonList(project.allocations, [&](const Allocation &each) {
        return Json{{"resource", each.resource},
                    {"scope", QStringList{"project", "member", "parent"}[qToUnderlying(each.scope)]},
                    {"limit_seconds", each.limit},
                    {"used_seconds", orNull(each.used)},
                    {"left_seconds", orNull(each.left())},
                    {"runs_out", orNull(report.runsOut(project, each))}};
    });
    json["members"] = jsonList(project.members.keys(),
                               [&](const QString &user) { return useJson({{"user", user}}, project.members[user]); });
    json["weeks"] = jsonList(project.weeks.keys(), [&](QDate monday) {
        return useJson({{"start", monday.toString(Qt::ISODate)}}, project.weeks[monday]);
    });
    json["only_your_jobs"] = project.hidesOthers;
    json["notes"] = jsonList(usageNotes(report, project), std::identity());
    return json;
}

} // namespace

QString resourceHoursName(const QString &resource)
{
    const QHash<QString, QString> names{{gpuResource, Tr::tr("GPU-hours")},
                                        {cpuResource, Tr::tr("CPU-hours")},
                                        {"node", Tr::tr("node-hours")},
                                        {"billing", Tr::tr("billing hours")}};
    return names.value(resource, Tr::tr("hours of %1").arg(resource.section(u'/', -1)));
}

QString hoursText(double hours)
{
    const int decimals = hours < 0.1 ? 2 : 1;
    // The unit is always in the plural, so one is 1.0.
    const bool isWhole = hours >= 100 || (qRound(hours) != 1 && qAbs(hours - std::round(hours)) < 0.005);
    QLocale locale;
    locale.setNumberOptions(QLocale::DefaultNumberOptions);
    return locale.toString(hours, 'f', isWhole ? 0 : decimals);
}

QString allocationText(const Allocation &allocation)
{
    const auto hours = [](qint64 seconds) { return hoursText(double(seconds) / secondsInHour); };
    const QString unit = resourceHoursName(allocation.resource);
    const QString figures = allocation.used ? Tr::tr("%1 of %2 %3 used, %4 left")
                                                  .arg(hours(*allocation.used), hours(allocation.limit), unit,
                                                       hours(allocation.left().value_or(0)))
                                            : u"%1 %2"_s.arg(hours(allocation.limit), unit);
    const QStringList patterns{Tr::tr("Allocation: %1."), Tr::tr("Your own share: %1."),
                               Tr::tr("Shared with other projects: %1.")};
    return patterns[qToUnderlying(allocation.scope)].arg(figures);
}

QString outlookText(const UsageReport &report, const ProjectUse &project, const Allocation &allocation)
{
    const std::optional<QDateTime> end = report.runsOut(project, allocation);
    if (allocation.left() == 0)
        return Tr::tr("It is used up, so new jobs will not start. Ask the site's help desk for more.");
    if (!end)
        return {};
    if (!end->isValid())
        return Tr::tr("At the rate of the last %n day(s), it will not run out.", nullptr, report.days);
    return Tr::tr("At the rate of the last %n day(s), it runs out around %1.", nullptr, report.days)
        .arg(QLocale().toString(end->toLocalTime().date(), u"d MMMM yyyy"));
}

QStringList usageNotes(const UsageReport &report, const ProjectUse &project)
{
    QStringList notes;
    if (project.hidesAllocations)
        notes << Tr::tr("This cluster does not show how much of its allocation the project has used.");
    else if (project.allocations.isEmpty())
        notes << Tr::tr("Cloister found no allocation for this project in Slurm. Your site may keep one elsewhere.");
    if (project.hidesOthers)
        notes << Tr::tr("This cluster hides other people's jobs, so only yours are counted.");
    if (project.allocations.isEmpty())
        return notes;
    if (report.halfLife > 0s)
        notes << Tr::tr("Slurm gradually forgets past use: after %1, only half of it counts against the allocation.")
                     .arg(spellDuration(report.halfLife));
    if (!report.resetPeriod.isEmpty())
        notes << Tr::tr("Slurm resets the count to zero (%1), and the estimate ignores that.").arg(report.resetPeriod);
    return notes;
}

QString totalText(const JobTotal &total, const ProjectUse *project)
{
    if (total.accelerators == 0 || !total.time)
        return total.tasks > 1 ? Tr::tr("%n task(s)", nullptr, int(total.tasks)) : QString();
    const QStringList factors = QStringList(total.tasks > 1 ? 1 : 0, Tr::tr("%n task(s)", nullptr, int(total.tasks)))
                                << countedKind(total.accelerators, total.kind) << formatDuration(*total.time)
                                << QStringList(total.runs > 1 ? 1 : 0, Tr::tr("%n run(s)", nullptr, total.runs));
    const QString text = Tr::tr("%1: up to %2 %3-hours")
                             .arg(factors.join(u" × "_s), hoursText(total.acceleratorHours()), kindName(total.kind));
    const std::optional<double> left = gpuHoursLeft(total, project);
    if (!left)
        return text;
    if (exceedsAllocation(total, project))
        return Tr::tr("%1, more than the %2 that the project has left").arg(text, hoursText(*left));
    const int percent = qRound(100 * total.acceleratorHours() / *left);
    return percent < 1 ? Tr::tr("%1, less than 1 % of what the project has left").arg(text)
                       : Tr::tr("%1, %2 % of what the project has left").arg(text, QString::number(percent));
}

bool exceedsAllocation(const JobTotal &total, const ProjectUse *project)
{
    return total.acceleratorHours() > gpuHoursLeft(total, project).value_or(qInf());
}

Json usageJson(const UsageReport &report)
{
    return {{"time", report.time},
            {"days", report.days},
            {"projects", jsonList(report.projects, std::bind_front(projectJson, std::cref(report)))}};
}

} // namespace cloister
