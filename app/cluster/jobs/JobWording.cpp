#include "cluster/jobs/JobWording.h"

#include "base/Text.h"
#include "cluster/Wording.h"

#include <QRegularExpression>

#include <array>

namespace cloister {

namespace {

struct KnownWait
{
    const char *pattern;
    const char *brief;
    const char *advice;
    bool needsAction = false;
};

// The first that matches is used.
constexpr std::array knownWaits{
    KnownWait{"^$", QT_TRANSLATE_NOOP("Cloister", "just submitted"),
              QT_TRANSLATE_NOOP("Cloister", "Slurm has not looked at it yet.")},
    KnownWait{
        "^Priority", QT_TRANSLATE_NOOP("Cloister", "others are ahead"),
        QT_TRANSLATE_NOOP(
            "Cloister", "It will start in its turn. A shorter time or fewer GPUs lets a job slip into a gap sooner.")},
    KnownWait{"^Resources", QT_TRANSLATE_NOOP("Cloister", "next in line for free nodes"),
              QT_TRANSLATE_NOOP("Cloister", "It starts as soon as running jobs leave room for it.")},
    KnownWait{
        "^DependencyNever", QT_TRANSLATE_NOOP("Cloister", "will never start: another job did not end as it needs"),
        QT_TRANSLATE_NOOP("Cloister", "Cancel it. If the earlier job failed, mend that and submit both again."), true},
    KnownWait{"^Dependency", QT_TRANSLATE_NOOP("Cloister", "it depends on another job"),
              QT_TRANSLATE_NOOP("Cloister", "It was submitted with a dependency, and starts once that is met.")},
    KnownWait{"^JobHeldUser", QT_TRANSLATE_NOOP("Cloister", "held by you"),
              QT_TRANSLATE_NOOP("Cloister", "Release it when it should run.")},
    KnownWait{"^JobHeldAdmin", QT_TRANSLATE_NOOP("Cloister", "held by the administrators"),
              QT_TRANSLATE_NOOP("Cloister", "Only they can release it. Ask the help desk why."), true},
    KnownWait{"requeued.held|^JobHold", QT_TRANSLATE_NOOP("Cloister", "held after it failed to start"),
              QT_TRANSLATE_NOOP("Cloister", "Release it to try again, and tell the help desk if this repeats."), true},
    KnownWait{"^BeginTime", QT_TRANSLATE_NOOP("Cloister", "its start time has not come"),
              QT_TRANSLATE_NOOP("Cloister", "It was asked to start later, or was put back in the queue a moment ago.")},
    KnownWait{"^JobArrayTaskLimit", QT_TRANSLATE_NOOP("Cloister", "enough of its array is running"),
              QT_TRANSLATE_NOOP("Cloister", "The % in the array limits how many tasks run at once.")},
    KnownWait{"^PartitionTimeLimit|MaxWall",
              QT_TRANSLATE_NOOP("Cloister", "will never start: its time is over the limit"),
              QT_TRANSLATE_NOOP("Cloister", "Cancel it and run it again with a shorter time."), true},
    KnownWait{"(Minutes|Grp\\w*Wall|Mins)(Limit)?$", QT_TRANSLATE_NOOP("Cloister", "the project's hours are used up"),
              QT_TRANSLATE_NOOP("Cloister",
                                "Try a shorter time or another account, or ask the project's owner for more hours."),
              true},
    KnownWait{
        "^PartitionNodeLimit|^PartitionConfig|^BadConstraints|^(QOS|Assoc)Max\\w*Per(Job|Node)|^QOSMin|^MaxMemPer",
        QT_TRANSLATE_NOOP("Cloister", "will never start: its size is outside the limits"),
        QT_TRANSLATE_NOOP("Cloister", "Cancel it and run it again at another size, or in another partition."), true},
    KnownWait{"^Invalid|NotAllowed",
              QT_TRANSLATE_NOOP("Cloister", "will never start: its account or QOS is not allowed"),
              QT_TRANSLATE_NOOP("Cloister", "Cancel it and run it again with another account or partition."), true},
    KnownWait{"PerUser|^AssocMaxJobs", QT_TRANSLATE_NOOP("Cloister", "you are at your limit"),
              QT_TRANSLATE_NOOP("Cloister", "It starts when your other jobs end. If none is running, this job alone is "
                                            "over the limit and will never start: ask for less.")},
    KnownWait{
        "^(QOS|Assoc|Max)", QT_TRANSLATE_NOOP("Cloister", "your project or its QOS is at a limit"),
        QT_TRANSLATE_NOOP("Cloister",
                          "It starts when other jobs under that limit end, unless it is over the limit by itself.")},
    KnownWait{"maintenance", QT_TRANSLATE_NOOP("Cloister", "it would run into maintenance"),
              QT_TRANSLATE_NOOP("Cloister", "It starts afterwards. With a shorter time it may fit in before.")},
    KnownWait{"^ReqNodeNotAvail|^Nodes required|^NodeDown",
              QT_TRANSLATE_NOOP("Cloister", "its nodes are down or reserved"),
              QT_TRANSLATE_NOOP("Cloister", "Look at the Nodes page. A shorter time or another partition may help.")},
    KnownWait{"^Reservation", QT_TRANSLATE_NOOP("Cloister", "its reservation has not begun"),
              QT_TRANSLATE_NOOP("Cloister", "It starts when the reservation does.")},
    KnownWait{"^Partition(Down|Inactive)", QT_TRANSLATE_NOOP("Cloister", "its partition is closed"),
              QT_TRANSLATE_NOOP("Cloister", "Wait for it to open, or run the job in another.")},
    KnownWait{"^Licenses", QT_TRANSLATE_NOOP("Cloister", "no software licence is free"),
              QT_TRANSLATE_NOOP("Cloister", "It starts when another job gives one back.")},
    KnownWait{"^Prolog|^Cleaning", QT_TRANSLATE_NOOP("Cloister", "its node is being prepared"),
              QT_TRANSLATE_NOOP("Cloister", "It is about to start.")}};

Explanation explainExit(const Job &job)
{
    constexpr int signalBase = 128;
    const int status = job.exitStatus.value_or(0);
    const int signal = job.exitSignal > 0 ? job.exitSignal.value_or(0) : status - signalBase;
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
            Tr::tr("The program reported an error. The end of its log says what."), true};
}

QString taskCountsText(const Job &job)
{
    QStringList parts;
    for (const auto &[state, count] : job.taskStates.asKeyValueRange())
        parts << u"%1 %2"_s.arg(count).arg(stateText(Job{.state = state}).toLower());
    return parts.join(", "_L1);
}

} // namespace

Explanation explainWait(const Job &job)
{
    static const QList<QRegularExpression> patterns = [] {
        QList<QRegularExpression> compiled;
        for (const KnownWait &wait : knownWaits)
            compiled << QRegularExpression(QString::fromLatin1(wait.pattern));
        return compiled;
    }();
    for (qsizetype i = 0; i < patterns.size(); ++i) {
        if (const KnownWait &wait = knownWaits.at(size_t(i)); job.reason.contains(patterns[i]))
            return {Tr::tr(wait.brief), Tr::tr(wait.advice), wait.needsAction};
    }
    return {job.reason, Tr::tr("This is Slurm's own word for it. The site's help desk can say more.")};
}

Explanation explainOutcome(const Job &job)
{
    if (job.state == u"out_of_memory" || (job.ranOutOfMemory && job.hasFailed()))
        return {Tr::tr("ran out of memory"),
                Tr::tr("It needed more than its %1 of main memory. Ask for more, or load less at once.")
                    .arg(sizeText(job.memory)),
                true};
    if (job.state == u"timeout")
        return {Tr::tr("reached its time limit of %1").arg(durationText(job.timeLimit)),
                Tr::tr("Ask for more time, or save checkpoints and go on in another job."), true};
    if (job.state == u"node_fail" || job.state == u"boot_fail")
        return {Tr::tr("its node failed"), Tr::tr("This was not your program's fault. Run it again."), true};
    if (job.state == u"preempted")
        return {Tr::tr("made way for a more urgent job"),
                Tr::tr("Run it again, in another partition or QOS if it must not be interrupted."), true};
    if (job.state == u"deadline")
        return {Tr::tr("could not finish by its deadline"), Tr::tr("Run it again with a later deadline, or none."),
                true};
    if (job.state == u"failed")
        return explainExit(job);
    if (job.ranOutOfMemory)
        return {Tr::tr("a step ran out of memory"), Tr::tr("The script went on, so its results may be incomplete."),
                true};
    return {job.state == u"completed" ? Tr::tr("finished without an error") : stateText(job).toLower()};
}

QString stateText(const Job &job)
{
    if (job.isWaiting())
        return job.isHeld() ? Tr::tr("Held") : Tr::tr("Waiting");
    return job.state == u"timeout" ? Tr::tr("Timed out") : stateWord(job.state);
}

QString progressText(const Job &job)
{
    if (job.taskStates.size() > 1)
        return taskCountsText(job);
    if (job.hasEnded())
        return explainOutcome(job).brief;
    if (const auto left = job.timeLeft())
        return Tr::tr("%1 left").arg(formatDuration(*left));
    if (!job.isWaiting())
        return job.isRunning() ? Tr::tr("no time limit") : job.reason;
    const QString reason = explainWait(job).brief;
    return job.startTime.isValid() && !job.isHeld() ? Tr::tr("%1; starts ~%2").arg(reason, formatMoment(job.startTime))
                                                    : reason;
}

QString startText(const QDateTime &start)
{
    if (!start.isValid())
        return Tr::tr("at a time that Slurm does not give");
    const Seconds wait(QDateTime::currentDateTimeUtc().secsTo(start));
    if (wait < 2min)
        return Tr::tr("now");
    return Tr::tr("in about %1").arg(formatDuration(wait < 2h ? wait : std::chrono::round<std::chrono::hours>(wait)));
}

QString jobTitle(const Job &job)
{
    // On Kubernetes the ID is made of the name.
    return JobId::parse(job.id) ? u"%1 %2"_s.arg(job.id, job.name.simplified()) : job.name.simplified();
}

} // namespace cloister
