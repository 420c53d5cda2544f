#include "schedulers/slurm/JobDetails.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "schedulers/slurm/Gres.h"
#include "schedulers/slurm/JobValues.h"
#include "schedulers/slurm/Records.h"
#include "schedulers/slurm/Slurm.h"

#include <numeric>

namespace cloister::slurm {

namespace {

QString displayId(const Record &record)
{
    const QString task = record[u"ArrayTaskId"].toString();
    if (!task.isEmpty())
        return (parseInt(task) ? u"%1_%2"_s : u"%1_[%2]"_s).arg(record[u"ArrayJobId"], task);
    if (!record[u"HetJobId"].isEmpty())
        return u"%1+%2"_s.arg(record[u"HetJobId"], record[u"HetJobOffset"]);
    return record[u"JobId"].toString();
}

// Older versions give only the indices.
int gpusIn(const QList<Gres> &allocation)
{
    qint64 count = 0;
    for (const Gres &gres : allocation)
        count += gres.name == u"gpu" ? std::max<qint64>(gres.count, gres.indices().size()) : 0;
    return int(std::min<qint64>(count, largestCount));
}

JobDetails readJobDetails(const Record &record, NodeLists &lists)
{
    Job job{.name = record[u"JobName"].toString(),
            .user = record[u"UserId"].toString().section(u'(', 0, 0),
            .account = text(record[u"Account"]),
            .partitions = commaList(record[u"Partition"]),
            .qos = text(record[u"QOS"]),
            .reason = text(record[u"Reason"]),
            .nodeCount = parseCount(record[u"NumNodes"].split(u'-').first()),
            .cpus = parseCount(record[u"NumCPUs"]),
            .submitTime = parseTime(record[u"SubmitTime"]),
            .startTime = parseTime(record[u"StartTime"]),
            .endTime = parseTime(record[u"EndTime"]),
            .elapsed = parseWallTime(record[u"RunTime"]),
            .timeLimit = parseWallTime(record[u"TimeLimit"])};
    job.setState(parseJobState(record[u"JobState"]));
    setJobId(job, displayId(record), record[u"JobId"]);
    setJobNodes(job, record[u"NodeList"], lists);
    setJobExit(job, record[u"ExitCode"]);
    // TRES became ReqTRES and AllocTRES in 23.02. The last that is set counts.
    for (const char16_t *key : {u"TRES", u"ReqTRES", u"AllocTRES"})
        setJobResources(job, record[key]);

    job.restarts = parseCount(record[u"Restarts"]).value_or(0);
    JobDetails details{.job = job, .dependency = text(record[u"Dependency"])};
    const QList<QStringView> nodeLists = record.all(u"Nodes");
    const QList<QStringView> allocations = record.all(u"GRES");
    for (qsizetype i = 0; i < std::min(nodeLists.size(), allocations.size()); ++i) {
        QList<int> indices;
        for (const Gres &gres : parseGres(allocations[i]))
            indices << (gres.name == u"gpu"
                                || gres.kind().value_or(Accelerator::Kind::Slice) != Accelerator::Kind::Slice
                            ? gres.indices()
                            : QList<int>());
        const int gpus = gpusIn(parseGres(allocations[i]));
        for (const QString &node : lists.expand(nodeLists[i])) {
            details.gpuIndices[node] = indices;
            if (gpus > 0)
                details.job.gpusByNode.insert(node, gpus);
        }
    }
    if (const QList<int> counts = details.job.gpusByNode.values(); !counts.isEmpty())
        details.job.gpus =
            int(std::min<qint64>(std::accumulate(counts.begin(), counts.end(), qint64(0)), largestCount));
    return details;
}

} // namespace

Result<QList<JobDetails>> parseJobDetails(const QString &text)
{
    QList<JobDetails> jobs;
    if (text.startsWith("No jobs in the system"_L1))
        return jobs;
    NodeLists lists;
    return readRecords(text, u"JobId", u"JobState",
                       [&](const Record &record) { jobs << readJobDetails(record, lists); })
        .map([&] { return jobs; });
}

Query<JobDetails> jobDetailsQuery(const Job &job)
{
    const Command show = onCluster(command("scontrol", {"-a", "-d", "show", "job", job.rawId}), job.cluster());
    return makeQuery<JobDetails>(show, [rawId = job.rawId](const QString &text) {
        return parseJobDetails(text).map([&rawId](const QList<JobDetails> &all) {
            // An array's own ID also brings its other tasks.
            return filtered(all, [&rawId](const JobDetails &each) { return each.job.rawId == rawId; }).value(0);
        });
    });
}

} // namespace cloister::slurm
