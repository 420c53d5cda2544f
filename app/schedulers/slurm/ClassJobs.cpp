#include "schedulers/slurm/ClassJobs.h"

#include "base/Text.h"
#include "schedulers/slurm/Federation.h"
#include "schedulers/slurm/JobValues.h"
#include "schedulers/slurm/Slurm.h"

namespace cloister::slurm {

namespace {

// squeue and sacct are asked for the same columns, each under its own names.
const QStringList classQueueFields{"JobArrayID", "JobID",      "UserName",  "State",       "Reason",
                                   "SubmitTime", "StartTime",  "EndTime",   "TimeUsed",    "TimeLimit",
                                   "NodeList",   "tres-alloc", "exit_code", "Reservation", "Name"};
const QStringList classHistoryFields{"JobID",    "JobIDRaw",  "User",     "State",       "Reason",
                                     "Submit",   "Start",     "End",      "Elapsed",     "Timelimit",
                                     "NodeList", "AllocTRES", "ExitCode", "Reservation", "JobName"};

std::optional<ClassJob> readClassJob(const QList<QStringView> &row, NodeLists &lists)
{
    const auto field = [&row](QStringView name) { return row[classHistoryFields.indexOf(name)]; };
    Job job{.name = field(u"JobName").toString(),
            .user = text(field(u"User")),
            .reason = text(field(u"Reason")),
            .submitTime = parseTime(field(u"Submit")),
            .startTime = parseTime(field(u"Start")),
            .elapsed = parseWallTime(field(u"Elapsed")),
            .timeLimit = parseWallTime(field(u"Timelimit"))};
    job.setState(parseJobState(field(u"State")));
    if (!setJobId(job, field(u"JobID"), field(u"JobIDRaw")))
        return std::nullopt;
    setJobNodes(job, field(u"NodeList"), lists);
    setJobResources(job, field(u"AllocTRES"));
    if (job.hasEnded()) {
        job.endTime = parseTime(field(u"End"));
        setQueuedJobExit(job, field(u"ExitCode"));
    }
    return ClassJob{job, text(field(u"Reservation"))};
}

Query<QList<ClassJob>> classJobsQuery(const Command &list)
{
    return makeQuery<QList<ClassJob>>(
        list, [tool = list.program](const QString &table) { return parseClassJobs(tool, table, separator()); });
}

// sacct cannot choose by reservation, and must not be asked for a whole cluster's day. It fails on a name that the
// host does not know yet, which an account's member may have but a reservation's user cannot.
QString historyFilter(const Reservation &reservation, const QStringList &accounts)
{
    if (!reservation.users.allowed.isEmpty())
        return "--user="_L1 + reservation.users.allowed.join(u',');
    if (!accounts.isEmpty())
        return "--accounts="_L1 + accounts.join(u',');
    return reservation.nodeList.isEmpty() ? u"--allusers"_s : "--nodelist="_L1 + reservation.nodeList;
}

} // namespace

Result<QList<ClassJob>> parseClassJobs(const QString &tool, const QString &table, const QString &delimiter)
{
    const auto rows = splitRows(tool, table, delimiter, classHistoryFields.size());
    if (!rows)
        return fail(rows.error());
    QList<ClassJob> jobs;
    NodeLists lists;
    for (const QList<QStringView> &row : *rows) {
        const auto job = readClassJob(row, lists);
        if (!job)
            return fail(unexpectedOutput(tool, table));
        jobs << *job;
    }
    return jobs;
}

Query<QList<ClassJob>> classQueueQuery(const Reservation &reservation, const std::optional<QStringList> &members)
{
    const QString suffix = u':' + separator();
    Command squeue =
        command("squeue", {"-a", "-h", "--noconvert", "--states=all",
                           members ? "--user="_L1 + members->join(u',') : "--reservation="_L1 + reservation.name, "-O",
                           classQueueFields.join(suffix + u',') + suffix});
    keepToThisCluster(squeue);
    return classJobsQuery(squeue);
}

Query<QList<ClassJob>> classHistoryQuery(const Reservation &reservation, const QStringList &accounts, Seconds lookBack)
{
    return classJobsQuery(
        command("sacct", {"-n", "-p", "-a", "-X", "--noconvert", "--delimiter="_L1 + separator(),
                          historyFilter(reservation, accounts), "-S",
                          u"now-%1minutes"_s.arg(std::chrono::ceil<std::chrono::minutes>(lookBack).count()), "-E",
                          "now", "-o", classHistoryFields.join(u',')}));
}

} // namespace cloister::slurm
