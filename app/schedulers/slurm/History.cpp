#include "schedulers/slurm/History.h"

#include "base/Text.h"
#include "schedulers/slurm/AccountingPeriods.h"
#include "schedulers/slurm/JobSteps.h"
#include "schedulers/slurm/JobValues.h"
#include "schedulers/slurm/MonitorStep.h"
#include "schedulers/slurm/Slurm.h"

namespace cloister::slurm {

namespace {

const QStringList historyFields{"JobID",          "JobIDRaw",  "User",    "Account",  "Partition", "QOS",
                                "State",          "ExitCode",  "Submit",  "Start",    "End",       "ElapsedRaw",
                                "TimelimitRaw",   "AllocTRES", "ReqTRES", "NodeList", "JobName",   "TotalCPU",
                                "TRESUsageInTot", "WorkDir",   "NTasks"};

struct HistoryRow
{
    const QList<QStringView> &cells;
    QStringView operator[](QStringView name) const { return cells.value(historyFields.indexOf(name)); }
};

Job readPastJob(const HistoryRow &row, NodeLists &lists)
{
    Job job{.name = row[u"JobName"].toString(),
            .user = text(row[u"User"]),
            .account = text(row[u"Account"]),
            .partitions = commaList(row[u"Partition"]),
            .qos = text(row[u"QOS"]),
            .submitTime = parseTime(row[u"Submit"]),
            .startTime = parseTime(row[u"Start"]),
            .endTime = parseTime(row[u"End"]),
            .timeLimit = parseWallTime(row[u"TimelimitRaw"]),
            .folder = row[u"WorkDir"].toString()};
    job.setState(parseJobState(row[u"State"]));
    if (const int seconds = parseInt(row[u"ElapsedRaw"]).value_or(-1); seconds >= 0)
        job.elapsed = Seconds(seconds);
    setJobNodes(job, row[u"NodeList"], lists);
    setJobExit(job, row[u"ExitCode"]);
    setJobResources(job, row[u"ReqTRES"]);
    setJobResources(job, row[u"AllocTRES"]);
    job.isInteractive = true; // Until its steps show a script
    return job;
}

void addStep(Job &job, const HistoryRow &step)
{
    if (step[u"JobName"] == monitorStepName || step[u"JobName"] == appStepName)
        return;
    if (step[u"JobID"].endsWith(u".batch"))
        job.isInteractive = false;
    if (const auto time = parsePreciseWallTime(step[u"TotalCPU"]))
        job.cpuTime = std::min(job.cpuTime.value_or(0ms) + *time, std::chrono::milliseconds::max() / 2);
    for (const QString &entry : commaList(step[u"TRESUsageInTot"])) {
        if (const auto memory = entry.startsWith("mem="_L1) ? parseSize(entry.sliced(4), 1) : std::nullopt; memory > 0)
            job.peakMemory = std::max(job.peakMemory, memory);
    }
    job.mostTasks =
        std::max(job.mostTasks, step[u"JobID"].endsWith(u".extern") ? 1 : parseCount(step[u"NTasks"]).value_or(1));
    // A script whose step was killed for memory often goes on to fail in a plainer way.
    job.ranOutOfMemory |= parseJobState(step[u"State"]) == u"out_of_memory";
}

QList<Job> withRunsJoined(const QList<Job> &runs)
{
    QList<Job> jobs;
    QHash<QString, qsizetype> places;
    for (const Job &run : runs) {
        if (!places.contains(run.id)) {
            places.insert(run.id, jobs.size());
            jobs << run;
            continue;
        }
        Job &known = jobs[places[run.id]];
        if (run.submitTime <= known.submitTime)
            continue;
        const Job earlier = std::exchange(known, run);
        // Otherwise the ID has been used again.
        if (earlier.name == run.name) {
            known.restarts = earlier.restarts + (earlier.state == u"resizing" ? 0 : 1);
            known.earlierRuns = earlier.elapsedInAll().value_or(0s);
        }
    }
    return jobs;
}

Command sacctCommand(const QStringList &filter)
{
    // -p, unlike -P, ends the last field with the delimiter too, so a newline in it is not a new row.
    return command("sacct", QStringList{"-n", "-p", "--noconvert", "--delimiter="_L1 + separator()} + filter
                                + QStringList{"-o", historyFields.join(u',')});
}

} // namespace

Result<QList<Job>> parseHistory(const QString &table, const QString &delimiter)
{
    // Saved output may end at the name.
    auto rows = splitRows("sacct", table, delimiter, historyFields.size());
    if (!rows)
        rows = splitRows("sacct", table, delimiter, historyFields.indexOf(u"JobName") + 1);
    if (!rows)
        return fail(rows.error());
    QList<Job> jobs;
    NodeLists lists;
    for (const QList<QStringView> &cells : *rows) {
        const HistoryRow row{cells};
        if (const qsizetype dot = row[u"JobID"].indexOf(u'.'); dot > 0) {
            if (!jobs.isEmpty() && jobs.last().id == row[u"JobID"].first(dot))
                addStep(jobs.last(), row);
            continue;
        }
        jobs << readPastJob(row, lists);
        if (!setJobId(jobs.last(), row[u"JobID"], row[u"JobIDRaw"]))
            return fail(unexpectedOutput("sacct", table));
    }
    return jobs;
}

Query<QList<Job>> historyQuery(const QString &user, int fromDaysAgo, int toDaysAgo)
{
    return {sacctCommand(QStringList{"--duplicates", "--user="_L1 + user} + periodOptions(fromDaysAgo, toDaysAgo)),
            [](const Output &output) -> Result<QList<Job>> {
                if (output.exit.succeeded())
                    return parseHistory(output.standardOutput, separator());
                Failure failure = failureOf("sacct", output);
                if (output.exit.kind != Exit::Kind::Exited)
                    return fail(failure);
                failure.message = Tr::tr("Job history is unavailable on this cluster.");
                failure.advice = Tr::tr("It needs Slurm's accounting. Everything else works without it.");
                return fail(failure);
            }};
}

Query<QList<Job>> tasksQuery(const QStringList &arrayIds, const QString &cluster)
{
    return makeQuery<QList<Job>>(onCluster(sacctCommand({"-X", "-j", arrayIds.join(u',')}), cluster),
                                 [](const QString &table) {
                                     return parseHistory(table, separator()).map([](QList<Job> tasks) {
                                         for (Job &task : tasks)
                                             task.isInteractive = false;
                                         return tasks;
                                     });
                                 });
}

Async<QList<Job>> fetchHistory(Connection &connection, QString user, int days, QString cluster, QObject *context)
{
    const auto queryFor = [&](int fromDaysAgo, int toDaysAgo) {
        Query<QList<Job>> query = historyQuery(user, fromDaysAgo, toDaysAgo);
        query.command = onCluster(query.command, cluster);
        return query;
    };
    const auto runs = co_await fetchPeriods<Job>(connection, days, queryFor, context);
    co_return runs.map(withRunsJoined);
}

} // namespace cloister::slurm
