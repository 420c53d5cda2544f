#include "schedulers/slurm/WaitingTasks.h"

#include "base/Text.h"
#include "schedulers/slurm/Slurm.h"

#include <QRegularExpression>
#include <QSet>

namespace cloister::slurm {

namespace {

// Each line has a waiting task's record and its array. The shared record has the array's own number.
Result<bool> hasSharedAndOwnRecords(const QString &table)
{
    QSet<QStringView> shared;
    QSet<QStringView> own;
    QStringView last;
    for (const QStringView line : table.tokenize(u'\n', Qt::SkipEmptyParts)) {
        if (std::exchange(last, line) == line)
            continue;
        const qsizetype space = line.indexOf(u' ');
        if (space < 0 || !JobId::parse(line.first(space)))
            return fail(unexpectedOutput("squeue", line));
        const QStringView array = line.sliced(space + 1);
        (line.first(space) == array ? shared : own) << array;
    }
    return shared.intersects(own);
}

} // namespace

Query<bool> wouldMergeTasksQuery()
{
    return makeQuery<bool>(command("squeue", {"--only-job-state", "-a", "-h", "-r", "-t", "PD", "-o", "%A %F"}),
                           hasSharedAndOwnRecords);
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
