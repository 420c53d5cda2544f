#include "schedulers/slurm/WaitingTasks.h"

#include "base/Text.h"
#include "schedulers/slurm/Slurm.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

// Each line has a waiting task's record and its array. The shared record has the array's own number.
Result<WaitingRecords> parseWaitingRecords(const QString &table)
{
    QHash<QStringView, qint64> lineCounts;
    for (const QStringView line : table.tokenize(u'\n', Qt::SkipEmptyParts))
        ++lineCounts[line];
    WaitingRecords records;
    QStringList withOwnRecords;
    for (const auto &[line, count] : std::as_const(lineCounts).asKeyValueRange()) {
        const QList<QStringView> ids = line.split(u' ');
        if (ids.size() != 2 || !JobId::parse(ids[0]))
            return fail(unexpectedOutput("squeue", line));
        if (ids[0] == ids[1])
            records.sharedTasks.insert(ids[1].toString(), count);
        else
            withOwnRecords << ids[1].toString();
    }
    records.wouldBeMerged = std::ranges::any_of(
        withOwnRecords, [&records](const QString &array) { return records.sharedTasks.contains(array); });
    return records;
}

} // namespace

bool WaitingRecords::accountFor(const QList<Job> &rows) const
{
    return std::ranges::all_of(rows, [this](const Job &row) {
        return !row.id.endsWith(u']') || sharedTasks.value(row.rawId) == row.taskCount;
    });
}

Query<WaitingRecords> waitingRecordsQuery()
{
    return makeQuery<WaitingRecords>(
        command("squeue", {"--only-job-state", "-a", "-h", "-r", "-t", "PD", "-o", "%A %F"}), parseWaitingRecords);
}

bool hasMergedReasons(const QList<Job> &jobs)
{
    // One reason may have commas too, as in "ReqNodeNotAvail, UnavailableNodes:gpu[1,3]".
    static const QRegularExpression several(R"(\A[A-Za-z]+,[A-Za-z])");
    return std::ranges::any_of(jobs,
                               [](const Job &job) { return job.id.endsWith(u']') && job.reason.contains(several); });
}

Result<QList<Job>> withRowForEachTask(const QList<Job> &jobs)
{
    constexpr qint64 mostRows = 1'000'000;
    qint64 count = 0;
    for (const Job &job : jobs)
        count += job.taskCount;
    if (count > mostRows)
        return fail({"squeue",
                     Tr::tr("The queue has more than %L1 tasks, which is too many to list one by one.").arg(mostRows)});

    QList<Job> rows;
    rows.reserve(count);
    for (const Job &job : jobs) {
        if (!job.id.endsWith(u']')) {
            rows << job;
            continue;
        }
        const QString start = job.id.left(job.id.indexOf(u'['));
        for (const int task : JobId::tasksIn(job.id)) {
            rows << job;
            rows.last().id = start + QString::number(task);
            rows.last().taskCount = 1;
        }
    }
    return rows;
}

} // namespace cloister::slurm
