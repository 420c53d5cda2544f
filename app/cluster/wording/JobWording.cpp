#include "cluster/wording/JobWording.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/wording/Wording.h"
#include "schedulers/registry/Registry.h"

#include <array>

namespace cloister {

namespace {

Explanation explainExit(const Job &job)
{
    constexpr int signalBase = 128;
    const int status = job.exitStatus.value_or(0);
    const int signal = job.exitSignal > 0 ? job.exitSignal.value_or(0) : status - signalBase;
    // Slurm kills an interactive shell whose terminal has gone.
    if (job.isInteractive && (job.exitSignal == 9 || job.exitSignal == 1))
        return {
            Tr::tr("ended with its terminal"),
            Tr::tr("Its terminal was closed, or the connection dropped. To keep a shell through that, choose “Keep it "
                   "running if the connection drops” when you start it.")};
    if (signal == 9)
        return {Tr::tr("killed (signal 9)"), Tr::tr("Most often the node ran out of memory. Try again with more."),
                true};
    if (signal == 11 || signal == 6)
        return {Tr::tr("crashed (signal %1)").arg(signal),
                Tr::tr("The program itself crashed. The end of its log may say where."), true};
    if (signal == 4)
        return {Tr::tr("crashed: illegal instruction"), Tr::tr("The program was built for another kind of processor."),
                true};
    if (signal == 53)
        return {Tr::tr("could not be started"),
                Tr::tr("Most often its log could not be written: the folder is missing, or the disk is full."), true};
    if (job.exitSignal > 0)
        return {Tr::tr("ended by signal %1").arg(signal), Tr::tr("Something outside the program stopped it."), true};
    if (status == 127)
        return {Tr::tr("command not found (exit code 127)"),
                Tr::tr("Check the command's spelling, and that its module or environment is loaded."), true};
    if (status == 126)
        return {Tr::tr("command could not be run (exit code 126)"),
                Tr::tr("The file is not executable, or was built for another architecture."), true};
    return {status > 0 ? Tr::tr("exit code %1").arg(status) : Tr::tr("failed"),
            Tr::tr("The program reported an error. See the end of its log."), true};
}

QString taskCountsText(const Job &job)
{
    QList<Job> groups;
    for (const auto &[state, count] : job.taskStates.asKeyValueRange())
        groups.emplace_back(Job{.taskCount = count}).setState(state);
    std::ranges::stable_sort(groups, {}, [](const Job &group) { return std::pair(!group.isRunning(), group.phase); });
    return transformed(groups,
                       [](const Job &group) { return u"%1 %2"_s.arg(group.taskCount).arg(stateText(group).toLower()); })
        .join(", "_L1);
}

} // namespace

Explanation explainWait(const Job &job)
{
    for (const SchedulerType &type : schedulerTypes()) {
        if (const auto known = type.explainWait ? type.explainWait(job.reason) : std::nullopt)
            return *known;
    }
    return {job.reason, Tr::tr("This is the state that the scheduler reports. The site's help desk can say more.")};
}

Explanation explainOutcome(const Job &job)
{
    if (job.phase == Job::Phase::OutOfMemory || (job.ranOutOfMemory && job.hasFailed()))
        return {Tr::tr("ran out of memory"),
                Tr::tr("It needed more than its %1 of main memory. Ask for more, or load less at once.")
                    .arg(sizeText(job.memory)),
                true};
    if (job.phase == Job::Phase::TimedOut)
        return {Tr::tr("reached its time limit of %1").arg(durationText(job.timeLimit)),
                Tr::tr("Ask for more time, or save checkpoints and continue in another job."), true};
    if (job.phase == Job::Phase::NodeFailed)
        return {Tr::tr("its node failed"), Tr::tr("This was not your program's fault. Run it again."), true};
    if (job.phase == Job::Phase::Preempted)
        return {Tr::tr("was stopped for a higher-priority job"),
                Tr::tr("Run it again, in another partition or QOS if it must not be interrupted."), true};
    if (job.phase == Job::Phase::MissedDeadline)
        return {Tr::tr("could not finish by its deadline"), Tr::tr("Run it again with a later deadline, or none."),
                true};
    if (job.phase == Job::Phase::Failed)
        return explainExit(job);
    if (job.ranOutOfMemory)
        return {Tr::tr("a step ran out of memory"),
                Tr::tr("The script kept running, so its results may be incomplete."), true};
    return {job.phase == Job::Phase::Completed ? Tr::tr("finished without an error") : stateText(job).toLower()};
}

QString stateText(const Job &job)
{
    if (job.isWaiting())
        return job.isHeld() ? Tr::tr("Held") : Tr::tr("Waiting");
    return job.phase == Job::Phase::TimedOut ? Tr::tr("Timed out") : stateWord(job.state);
}

QString progressText(const Job &job)
{
    if (job.taskStates.size() > 1)
        return taskCountsText(job);
    if (job.hasFailed() && job.isFoldedArray())
        return Tr::tr("%n task(s) failed: %1", nullptr, int(job.taskCount)).arg(explainOutcome(job).brief);
    if (job.hasEnded())
        return explainOutcome(job).brief;
    if (job.phase == Job::Phase::Stopping)
        return Tr::tr("cleaning up");
    if (const auto left = job.timeLeft())
        return Tr::tr("%1 left").arg(formatDuration(*left));
    if (!job.isWaiting())
        return job.isRunning() ? Tr::tr("no time limit") : job.reason;
    const QString reason = explainWait(job).brief;
    return job.startTime.isValid() && !job.isHeld() ? Tr::tr("%1; starts ~%2").arg(reason, formatMoment(job.startTime))
                                                    : reason;
}

QString startText(const std::optional<Seconds> &wait)
{
    if (!wait)
        return Tr::tr("at an unknown time");
    if (*wait < 2min)
        return Tr::tr("now");
    return Tr::tr("in about %1")
        .arg(formatDuration(*wait < 2h ? *wait : std::chrono::round<std::chrono::hours>(*wait)));
}

QString gpusText(const Job &job)
{
    return job.taskCount > 1 && job.hasAccelerators() ? Tr::tr("%1 each").arg(job.gpuText()) : job.gpuText();
}

QString jobTitle(const Job &job)
{
    // On Kubernetes the ID is made of the name.
    return JobId::parse(job.id) ? u"%1 %2"_s.arg(job.id, job.name.simplified()) : job.name.simplified();
}

} // namespace cloister
