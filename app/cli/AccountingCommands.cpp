#include "base/Lists.h"
#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/reports/Reports.h"
#include "cluster/usage/UsageKeeper.h"
#include "cluster/usage/UsageWording.h"
#include "cluster/wording/JobWording.h"
#include "cluster/wording/Wording.h"

namespace cloister::cli {

namespace {

Json answerAbout(const Site &site, const Json &fields)
{
    Json json{{"site", site.id}, {"simulated", site.isSimulated()}};
    json.update(fields);
    return json;
}

QString projectText(const UsageReport &report, const ProjectUse &project)
{
    QStringList lines{project.account};
    for (const Allocation &allocation : project.allocations)
        lines << "  "_L1 + distinct({allocationText(allocation), outlookText(report, project, allocation)}).join(u' ');
    for (const QString &note : usageNotes(report, project))
        lines << "  "_L1 + note;

    const auto row = [](const QString &name, const Resources &use) {
        return QStringList{name, hoursText(double(use.value(gpuResource)) / 3600),
                           hoursText(double(use.value(cpuResource)) / 3600)};
    };
    QList<QStringList> rows{
        {Tr::tr("Last %n day(s)", nullptr, report.days).toUpper(), Tr::tr("GPU-HOURS"), Tr::tr("CPU-HOURS")}};
    for (const auto &[user, use] : project.members.asKeyValueRange())
        rows << row(user, use);
    rows << row(Tr::tr("Total"), project.total);
    return lines.join(u'\n') + "\n\n"_L1 + formatTable(rows);
}

} // namespace

int run(const ShowHistory &request, Cluster &cluster)
{
    if (!cluster.capabilities().takesScripts)
        return printFailure({"history", Tr::tr("%1 keeps no history of jobs.").arg(cluster.site().name)});
    const auto history = resultOf(cluster.scheduler().fetchHistory(request.days, qApp));
    if (!history)
        return printFailure(history.error());
    const QList<Job> ended = filtered(*history, &Job::hasEnded);
    if (request.json) {
        printJson(answerAbout(cluster.site(), {{"days", request.days}, {"jobs", toJson(ended)}}));
        return Done;
    }
    QList<QStringList> rows{
        {Tr::tr("ID"), Tr::tr("NAME"), Tr::tr("ENDED"), Tr::tr("RAN FOR"), Tr::tr("GPUS"), Tr::tr("RESULT")}};
    for (const Job &job : foldArrays(ended))
        rows << QStringList{
            job.id,        job.name,         formatMoment(job.endTime), durationText(job.elapsedInAll()),
            job.gpuText(), progressText(job)};
    printResult(ended.isEmpty() ? Tr::tr("None of your jobs ended in the last %n day(s).", nullptr, request.days)
                                : formatTable(rows));
    return Done;
}

int run(const ShowUsage &request, Cluster &cluster)
{
    UsageKeeper usage(cluster, cluster.inventory());
    const auto report = resultOf(usage.askForReport(request.days, qApp));
    if (!report)
        return printFailure(report.error());
    if (request.json)
        printJson(answerAbout(cluster.site(), usageJson(*report)));
    else
        printResult(transformed(report->projects, std::bind_front(projectText, std::cref(*report))).join(u'\n'));
    return Done;
}

} // namespace cloister::cli
