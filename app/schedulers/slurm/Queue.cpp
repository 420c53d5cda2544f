#include "schedulers/slurm/Queue.h"

#include "base/Text.h"
#include "schedulers/slurm/Gres.h"
#include "schedulers/slurm/JobValues.h"
#include "schedulers/slurm/ParseCache.h"
#include "schedulers/slurm/Slurm.h"

#include <span>

namespace cloister::slurm {

namespace {

enum QueueColumn {
    RawId,
    Id,
    User,
    Account,
    Partitions,
    QosName,
    State,
    NodeCount,
    Cpus,
    Allocated,
    Submit,
    Start,
    Used,
    Limit,
    NodeList,
    Reason,
    Name,
    PerNode,
    PerJob,
    Comment,
    Folder,
    ExitCode,
    PerTask,
    PerSocket,
    TaskCount,
    Sharing,
    IsBatch,
    QueueColumnCount
};

const QStringList queueFields{"JobID",         "JobArrayID", "UserName",      "Account",         "Partition",
                              "QOS",           "State",      "NumNodes",      "NumCPUs",         "tres-alloc",
                              "SubmitTime",    "StartTime",  "TimeUsed",      "TimeLimit",       "NodeList",
                              "Reason",        "Name",       "tres-per-node", "tres-per-job",    "Comment",
                              "WorkDir",       "exit_code",  "tres-per-task", "tres-per-socket", "NumTasks",
                              "OverSubscribe", "BatchFlag"};

// Where GPUs are not accounted for, tres-alloc leaves them out and only the request shows them.
void setRequestedGpus(Job &job, QStringView request, int times)
{
    const Tres requested{.gres = parseGres(request)};
    const auto count = requested.count(u"gpu");
    if (count && job.gpus.value_or(0) == 0)
        job.gpus = static_cast<int>(std::min<qint64>(*count * times, std::numeric_limits<int>::max()));
    setOtherAccelerators(job, requested, times);
}

using AlikeJobs = ParseCache<Job, QueueColumnCount>;

Job readSharedColumns(const AlikeJobs::Fields &row)
{
    Job job{.user = text(row[User]),
            .account = text(row[Account]),
            .partitions = commaList(row[Partitions]),
            .qos = text(row[QosName]),
            .reason = text(row[Reason]),
            .nodeCount = parseCount(row[NodeCount].split(u'-').first()),
            .cpus = parseCount(row[Cpus]),
            .comment = text(row[Comment]),
            .folder = text(row[Folder])};
    job.setState(parseJobState(row[State]));
    if (job.hasEnded())
        setQueuedJobExit(job, row[ExitCode]);
    setJobResources(job, row[Allocated]);
    setRequestedGpus(job, row[PerJob], 1);
    setRequestedGpus(job, row[PerNode], job.nodeCount.value_or(1));
    setRequestedGpus(job, row[PerTask], parseCount(row[TaskCount]).value_or(1));
    setRequestedGpus(job, row[PerSocket], job.nodeCount.value_or(1));
    // A job that shares nothing gets all of its nodes' GPUs.
    const auto asksForGpus = [&row](QueueColumn column) { return row[column].contains(u"gpu"); };
    job.hasUnevenGpus = row[Sharing] == u"NO" || asksForGpus(PerTask) || asksForGpus(PerSocket)
                        || (asksForGpus(PerJob) && job.nodeCount > 1);
    job.isInteractive = row[IsBatch] == u"0";
    return job;
}

Job readQueueRow(const QList<QStringView> &row, AlikeJobs &cache, NodeLists &lists)
{
    AlikeJobs::Fields shared;
    std::ranges::copy(row, shared.begin());
    for (const QueueColumn own : {RawId, Id, Name, Submit, Start, Used, Limit, NodeList})
        shared.at(own) = {};
    Job job = cache.find(shared, readSharedColumns);
    job.name = row[Name].toString();
    job.submitTime = parseTime(row[Submit]);
    job.startTime = parseTime(row[Start]);
    job.elapsed = parseWallTime(row[Used]);
    job.timeLimit = parseWallTime(row[Limit]);
    setJobNodes(job, row[NodeList], lists);
    return job;
}

class QueueReader
{
public:
    explicit QueueReader(QString delimiter, qsizetype columns = QueueColumnCount)
        : m_delimiter(std::move(delimiter))
        , m_columns(columns)
    {
    }

    // The last whole row is left, so that the next piece is checked for the line break after it.
    qsizetype readAhead(QStringView table)
    {
        const auto rows = splitRows("squeue", table, m_delimiter, m_columns, TableEnd::ToCome);
        if (!rows || rows->size() < 2 || rows->last().first().isEmpty())
            return 0;
        read(std::span(*rows).first(size_t(rows->size()) - 1));
        return rows->last().first().begin() - table.begin();
    }

    Result<QList<Job>> finish(const QString &rest)
    {
        const auto rows = splitRows("squeue", rest, m_delimiter, m_columns);
        if (!rows)
            return fail(rows.error());
        read(*rows);
        return m_outcome.map([this] { return std::exchange(m_jobs, {}); });
    }

private:
    void read(std::span<const QList<QStringView>> rows)
    {
        for (const QList<QStringView> &row : rows) {
            if (!m_outcome)
                return;
            m_jobs << readQueueRow(row, m_cache, m_lists);
            if (!setJobId(m_jobs.last(), row[Id], row[RawId]))
                m_outcome = fail(unexpectedOutput("squeue", row[Id]));
        }
    }

    QString m_delimiter;
    qsizetype m_columns;
    Result<void> m_outcome;
    QList<Job> m_jobs;
    AlikeJobs m_cache;
    NodeLists m_lists;
};

Command queueCommand(const QStringList &options)
{
    // A field with a suffix and no width is never cut short.
    const QString suffix = u':' + separator();
    return command("squeue",
                   QStringList{"-a", "-h", "--noconvert", "-O", queueFields.join(suffix + u',') + suffix} + options);
}

} // namespace

Result<QList<Job>> parseQueue(const QString &table, const QString &delimiter)
{
    // Saved output may end at the exit code, or at the name.
    auto jobs = QueueReader(delimiter).finish(table);
    for (const QueueColumn end : {PerTask, PerNode}) {
        if (jobs)
            break;
        if (auto shorter = QueueReader(delimiter, end).finish(table))
            return shorter;
    }
    return jobs;
}

Query<QList<Job>> queueQuery(const QString &user)
{
    return makeQuery<QList<Job>>(queueCommand({"-r", "--user="_L1 + user}),
                                 [](const QString &table) { return parseQueue(table, separator()); });
}

Query<QList<Job>> wholeQueueQuery()
{
    return makeLongQuery<QList<Job>>(queueCommand({"-r"}), QueueReader(separator()));
}

Query<QList<Job>> compactQueueQuery()
{
    Command squeue = queueCommand({});
    // The versions that know this merge no tasks.
    squeue.environment << u"SQUEUE_ARRAY_UNIQUE=1"_s;
    return makeLongQuery<QList<Job>>(squeue, QueueReader(separator()));
}

Query<QList<Job>> recentJobsQuery(const QString &user)
{
    Query<QList<Job>> query = queueQuery(user);
    query.command.arguments << "--states=all";
    return query;
}

Query<bool> isFederatedQuery()
{
    return makeQuery<bool>(command("scontrol", {"show", "federation"}),
                           [](const QString &text) { return text.contains(u"Federation:"); });
}

void keepToThisCluster(Command &squeue)
{
    squeue.arguments << QStringLiteral("--local");
}

} // namespace cloister::slurm
