#include "sources/slurm/History.h"

#include "model/Text.h"
#include "sources/slurm/JobValues.h"
#include "sources/slurm/Slurm.h"

namespace cloister::slurm {

namespace {

const QStringList historyFields{"JobID",        "JobIDRaw",  "User",    "Account",  "Partition", "QOS",
                                "State",        "ExitCode",  "Submit",  "Start",    "End",       "ElapsedRaw",
                                "TimelimitRaw", "AllocTRES", "ReqTRES", "NodeList", "JobName"};

} // namespace

Result<QList<Job>> parseHistory(const QString &table, const QString &delimiter)
{
    const auto rows = splitRows("sacct", table, delimiter, historyFields.size());
    if (!rows)
        return fail(rows.error());

    QList<Job> jobs;
    for (const QList<QStringView> &row : *rows) {
        const auto field = [&row](QStringView name) { return row[historyFields.indexOf(name)]; };
        Job job{.name = field(u"JobName").toString(),
                .user = text(field(u"User")),
                .account = text(field(u"Account")),
                .partitions = commaList(field(u"Partition")),
                .qos = text(field(u"QOS")),
                .state = parseJobState(field(u"State")),
                .submitTime = parseTime(field(u"Submit")),
                .startTime = parseTime(field(u"Start")),
                .endTime = parseTime(field(u"End")),
                .timeLimit = parseSlurmDuration(field(u"TimelimitRaw"))};
        if (!setJobId(job, field(u"JobID"), field(u"JobIDRaw")))
            return fail(unexpectedOutput("sacct", table));
        if (const auto seconds = parseInt(field(u"ElapsedRaw")))
            job.elapsed = Seconds(*seconds);
        setJobNodes(job, field(u"NodeList"));
        setJobExit(job, field(u"ExitCode"));
        setJobResources(job, field(u"ReqTRES"));
        setJobResources(job, field(u"AllocTRES"));
        jobs << job;
    }
    return jobs;
}

Query<QList<Job>> historyQuery(const QString &user, int days)
{
    // -p, unlike -P, ends the last field with the delimiter too, so a newline in it is not a new row.
    return {command("sacct", {"-n", "-p", "-X", "--noconvert", "--delimiter="_L1 + separator(), "--user="_L1 + user,
                              "-S", u"now-%1days"_s.arg(days), "-E", "now", "-o", historyFields.join(u',')}),
            [](const Output &output) -> Result<QList<Job>> {
                if (output.exit.succeeded())
                    return parseHistory(output.standardOutput, separator());
                Failure failure = failureOf("sacct", output);
                failure.message = Tr::tr("Job history is unavailable on this cluster.");
                return fail(failure);
            }};
}

} // namespace cloister::slurm
