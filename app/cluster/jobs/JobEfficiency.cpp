#include "cluster/jobs/JobEfficiency.h"

#include "base/Text.h"
#include "cluster/wording/Wording.h"

#include <QLocale>

#include <cmath>

namespace cloister {

namespace {

constexpr double headroom = 1.25;
// Below this share of a request, a smaller one is worth suggesting.
constexpr double wasteful = 0.5;
// Accounting samples memory every 30 s or so, and misses most of a shorter job.
constexpr Seconds longEnoughToMeasure = 2min;

qint64 roundUp(double amount, qint64 step)
{
    return std::max<qint64>(1, static_cast<qint64>(std::ceil(amount / double(step)))) * step;
}

void sizeTime(RightSize &size, const Job &job)
{
    const Seconds elapsed = job.elapsed.value_or(0s);
    // Accounting may give the limit only as "Partition_Limit".
    const Seconds limit = job.timeLimit.value_or(job.phase == Job::Phase::TimedOut ? elapsed : 0s);
    if (limit == 0s)
        return;
    Seconds time = 2 * limit;
    if (job.phase != Job::Phase::TimedOut) {
        time = Seconds(roundUp(double(elapsed.count()) * headroom, Seconds(elapsed < 1h ? 5min : 15min).count()));
        if (job.phase != Job::Phase::Completed || time > limit * wasteful)
            return;
    }
    size.changes.insert("time", formatWallTime(time));
    size.reasons << Tr::tr("Time: ask for %1. It used %2 of %3.")
                        .arg(formatDuration(time), formatDuration(elapsed), formatDuration(limit));
}

void sizeMemory(RightSize &size, const Job &job)
{
    const int nodes = std::max(1, job.nodeCount.value_or(1));
    const bool ranOut = job.ranOutOfMemory || job.phase == Job::Phase::OutOfMemory;
    const bool isWasteful = job.phase == Job::Phase::Completed && job.elapsed >= longEnoughToMeasure
                            && memoryEfficiency(job).value_or(1) < wasteful;
    if (!job.memory || (!ranOut && !isWasteful))
        return;
    // A peak may all have been on one node.
    const Bytes memory =
        roundUp(ranOut ? 2 * double(*job.memory) / nodes : double(job.peakMemory.value_or(0)) * headroom, GiB);
    if (!ranOut && memory >= *job.memory / nodes)
        return;
    size.changes.insert("memory", u"%1G"_s.arg(memory / GiB));
    size.reasons
        << (ranOut
                ? Tr::tr("Memory: ask for %1. That is twice the amount that it ran out of.").arg(formatSize(memory))
                : Tr::tr("Memory: ask for %1. It used at most %2.").arg(formatSize(memory), sizeText(job.peakMemory)));
}

void sizeCpus(RightSize &size, const Job &job)
{
    const double efficiency = cpuEfficiency(job).value_or(1);
    if (job.phase != Job::Phase::Completed || job.elapsed < longEnoughToMeasure || job.nodeCount > 1
        || job.mostTasks > 1 || efficiency >= wasteful)
        return;
    const double busy = efficiency * job.cpus.value_or(0);
    if (const qint64 cpus = roundUp(busy * headroom, 1); cpus < job.cpus.value_or(0)) {
        size.changes.insert("cpus", QString::number(cpus));
        size.reasons << Tr::tr("CPUs: ask for %1. On average it kept %2 busy.").arg(cpus).arg(busy, 0, 'f', 1);
    }
}

void sizeGpus(RightSize &size, const Job &job, const GpuHistory &gpus)
{
    // A GPU that was idle only while someone happened to look may have worked the rest of the time.
    if (job.nodeCount > 1 || gpus.watchedTime() < std::max(longEnoughToMeasure, job.elapsed.value_or(0s) * 3 / 4))
        return;
    const int used = std::max(1, gpus.everBusyCount());
    if (used < job.gpus.value_or(0)) {
        size.changes.insert("gpus", QString::number(used));
        size.reasons << Tr::tr("GPUs: ask for %1. Only %2 of its %3 did any work while it was watched.")
                            .arg(used)
                            .arg(gpus.everBusyCount())
                            .arg(job.gpus.value_or(0));
    }
}

} // namespace

std::optional<double> cpuEfficiency(const Job &job)
{
    const Seconds held = job.elapsed.value_or(0s) * job.cpus.value_or(0);
    if (!job.hasEnded() || job.isFoldedArray() || !job.cpuTime || held <= 0s)
        return std::nullopt;
    return std::chrono::duration<double>(*job.cpuTime) / held;
}

std::optional<double> memoryEfficiency(const Job &job)
{
    if (!job.hasEnded() || job.isFoldedArray() || !job.peakMemory || job.memory.value_or(0) <= 0)
        return std::nullopt;
    return double(*job.peakMemory) / double(job.memory.value_or(1));
}

RightSize rightSize(const Job &job, const GpuHistory &gpus, const Site &site)
{
    RightSize size;
    if (!job.hasEnded() || job.isFoldedArray() || job.isKeptShell() || job.isApp())
        return size;
    sizeTime(size, job);
    if (!site.partition(job.partitions.value(0)).sizesJobsItself) {
        sizeMemory(size, job);
        sizeCpus(size, job);
    } else if (job.phase == Job::Phase::OutOfMemory && job.gpus > 0 && job.nodeCount == 1) {
        size.changes.insert("gpus", QString::number(job.gpus.value_or(0) + 1));
        size.reasons << Tr::tr("GPUs: ask for one more. This cluster gives memory in proportion to GPUs.");
        return size;
    }
    sizeGpus(size, job, gpus);
    return size;
}

Job mostDemanding(const QList<Job> &tasks)
{
    const auto severity = [](const Job &task) {
        return std::tuple(!task.hasEnded(), task.phase == Job::Phase::OutOfMemory, task.phase == Job::Phase::TimedOut,
                          task.phase == Job::Phase::Completed);
    };
    Job worst = tasks.isEmpty() ? Job() : std::ranges::max(tasks, {}, severity);
    for (const Job &task : tasks) {
        worst.elapsed = std::max(worst.elapsed, task.elapsed);
        worst.peakMemory = std::max(worst.peakMemory, task.peakMemory);
        worst.cpuTime = std::max(worst.cpuTime, task.cpuTime);
    }
    return worst;
}

QList<AccountUse> useByAccount(const QList<Job> &jobs, const QList<FairShare> &shares, const QDateTime &since)
{
    QMap<QString, AccountUse> uses;
    for (const FairShare &share : shares)
        uses[share.account].fairShare = share.factor;
    for (const Job &job : jobs) {
        if (!job.startTime.isValid() || job.isWaiting())
            continue;
        const qint64 before = std::max<qint64>(0, job.startTime.secsTo(since));
        const double hours = double(std::max<qint64>(0, job.elapsed.value_or(0s).count() - before)
                                    + (before > 0 ? 0 : job.earlierRuns.count()))
                             / 3600;
        AccountUse &use = uses[job.account];
        ++use.jobs;
        use.gpuHours += hours * job.gpus.value_or(0);
        use.cpuHours += hours * job.cpus.value_or(0);
    }
    for (auto &&[account, use] : uses.asKeyValueRange())
        use.account = account;
    return uses.values();
}

QString fairShareText(const std::optional<double> &factor)
{
    // Where Slurm does not weigh fair share, it gives everyone exactly 0.
    if (!factor || *factor == 0)
        return Tr::tr("Slurm gives none");
    const QString figure = QLocale().toString(*factor, 'f', 2);
    if (*factor >= 0.6)
        return Tr::tr("%1: little recent use, so your jobs move up the queue").arg(figure);
    return *factor >= 0.4 ? Tr::tr("%1: about your share").arg(figure)
                          : Tr::tr("%1: much recent use, so others go first for a while").arg(figure);
}

} // namespace cloister
