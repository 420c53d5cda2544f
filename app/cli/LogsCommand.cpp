#include "base/Lists.h"
#include "base/PlainStream.h"
#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/jobs/ArrayTasks.h"
#include "cluster/jobs/JobLog.h"
#include "cluster/jobs/LogReading.h"
#include "cluster/wording/JobWording.h"

#include <cstdio>

namespace cloister::cli {

namespace {

Result<Job> findLoggedJob(Cluster &cluster, const QString &id)
{
    constexpr int mostDays = 90;
    if (!JobId::parse(id))
        return fail({"logs", Tr::tr("“%1” is not a job's ID, such as 4812 or 70_4.").arg(excerpt(id))});
    const auto among = [&id](const QList<Job> &jobs) {
        const QList<Job> tasks = tasksOf(id, jobs);
        return tasks.isEmpty()
                   ? filtered(jobs, [&id](const Job &job) { return job.isKnownAs(id) || job.id == id + "+0"_L1; })
                   : tasks;
    };
    const auto recent = resultOf(cluster.jobs().findRecent(QStringList{id}, qApp));
    if (!recent)
        return fail(recent.error());
    QList<Job> found = among(*recent);
    if (found.isEmpty())
        found = among(resultOf(cluster.scheduler().fetchHistory(mostDays, qApp)).value_or(QList<Job>()));
    if (found.isEmpty())
        return fail({"logs", Tr::tr("You have no job %1, in the queue or in the last %2 days.").arg(id).arg(mostDays)});
    if (found.size() > 1)
        return fail(
            {"logs", Tr::tr("%1 matches several jobs or tasks. Choose one, such as %2.").arg(id, found.first().id)});
    return found.first();
}

// Prints one log, piece by piece, as plain text.
class LogPrinter
{
public:
    LogPrinter(Cluster &cluster, QString path)
        : m_cluster(cluster)
        , m_path(std::move(path))
    {
    }

    // Whether the log exists.
    Result<bool> printWhatIsNew()
    {
        constexpr Bytes pieceSize = 8 * MiB;
        for (;;) {
            const auto piece = resultOf(readLogPiece(m_cluster, m_path, m_offset, pieceSize, qApp));
            if (!piece || !*piece)
                return piece.map([](const auto &) { return false; });
            const QByteArray bytes = piece->value_or(QByteArray());
            const QByteArray text = m_plain.add(bytes).toUtf8();
            if (std::fwrite(text.constData(), 1, size_t(text.size()), stdout) < size_t(text.size())
                || std::fflush(stdout) != 0)
                return fail({"logs", Tr::tr("The output could not be written.")});
            m_offset += bytes.size();
            if (bytes.size() < pieceSize)
                return true;
        }
    }

private:
    Cluster &m_cluster;
    QString m_path;
    Bytes m_offset = 0;
    PlainStream m_plain;
};

// The job as the queue has it after a short wait. Nothing once it has left.
Result<std::optional<Job>> lookAgain(Cluster &cluster, const Job &job)
{
    resultOf([](QObject *context) -> Task<bool> {
        co_await sleepFor(2s, context);
        co_return true;
    }(qApp));
    const auto &feed = cluster.myJobs();
    if (!cluster.isOnline())
        return fail(cluster.failure().value_or(Failure()));
    if (!feed.hasData())
        return job;
    const auto found = std::ranges::find(feed.value(), job.id, &Job::id);
    return found != feed.value().end() ? std::optional(*found) : std::nullopt;
}

Result<Job> awaitLog(Cluster &cluster, Job job)
{
    if (job.isWaiting())
        printNote(Tr::tr("Waiting: %1").arg(progressText(job)));
    while (job.isWaiting()) {
        const auto now = lookAgain(cluster, job);
        if (!now)
            return fail(now.error());
        if (!*now)
            return findLoggedJob(cluster, job.id);
        job = now->value_or(job);
    }
    return job;
}

Result<void> printLog(Cluster &cluster, const Job &job, const PrintLog &request)
{
    const auto logs = resultOf(findJobLogs(cluster, job, qApp));
    if (!logs)
        return fail(logs.error());
    if (logs->isInteractive)
        return fail({"logs", Tr::tr("Job %1 is interactive, so its output went to its terminal.").arg(job.id)});
    if (!logs->error.isEmpty() && !request.errors)
        printNote(Tr::tr("This job's errors are in a separate file. To print them, add --errors."));
    const QString path = request.errors && !logs->error.isEmpty() ? logs->error : logs->output;

    LogPrinter printer(cluster, path);
    Result<bool> exists = printer.printWhatIsNew();
    for (bool isQueued = request.follow && !job.hasEnded(); isQueued && exists;) {
        const auto now = lookAgain(cluster, job);
        if (!now)
            return fail(now.error());
        isQueued = now->has_value();
        exists = printer.printWhatIsNew();
    }
    if (exists && !*exists)
        return fail(
            {"logs",
             job.isWaiting()
                 ? Tr::tr("Job %1 has not started, so it has no output yet. To wait for it, add --follow.").arg(job.id)
                 : Tr::tr("The job's log, %1, does not exist.").arg(path)});
    return exists.map([](bool) {});
}

} // namespace

int run(const PrintLog &request, Cluster &cluster)
{
    Result<Job> job = findLoggedJob(cluster, request.id);
    if (job && request.follow) {
        cluster.myJobs().setFollowed(true);
        cluster.jobs().expectChanges();
        job = awaitLog(cluster, *job);
    }
    const auto printed = job.and_then([&](const Job &found) { return printLog(cluster, found, request); });
    return printed ? Done : printFailure(printed.error());
}

} // namespace cloister::cli
