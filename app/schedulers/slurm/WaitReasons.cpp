#include "schedulers/slurm/WaitReasons.h"

#include "base/Text.h"

#include <QRegularExpression>
#include <array>

namespace cloister::slurm {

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
    KnownWait{"^Priority", QT_TRANSLATE_NOOP("Cloister", "others are ahead"),
              QT_TRANSLATE_NOOP("Cloister",
                                "It will start in its turn. A shorter time or fewer GPUs may help it start sooner.")},
    KnownWait{"^Resources", QT_TRANSLATE_NOOP("Cloister", "next in line for free nodes"),
              QT_TRANSLATE_NOOP("Cloister", "It starts as soon as running jobs leave room for it.")},
    KnownWait{"^DependencyNever",
              QT_TRANSLATE_NOOP("Cloister", "will never start: a job that it depends on did not end as required"),
              QT_TRANSLATE_NOOP("Cloister", "Cancel it. If the earlier job failed, fix it and then submit both again."),
              true},
    KnownWait{"^Dependency", QT_TRANSLATE_NOOP("Cloister", "it depends on another job"),
              QT_TRANSLATE_NOOP("Cloister", "It was submitted with a dependency, and starts once that is met.")},
    KnownWait{"^JobHeldUser", QT_TRANSLATE_NOOP("Cloister", "held by you"),
              QT_TRANSLATE_NOOP("Cloister", "Release it when it should run.")},
    KnownWait{"^JobHeldAdmin", QT_TRANSLATE_NOOP("Cloister", "held by the administrators"),
              QT_TRANSLATE_NOOP("Cloister", "Only they can release it. Ask the help desk why."), true},
    KnownWait{"requeued.held|^JobHold", QT_TRANSLATE_NOOP("Cloister", "held after it failed to start"),
              QT_TRANSLATE_NOOP("Cloister", "Release it to try again, and tell the help desk if this repeats."), true},
    KnownWait{"^BeginTime", QT_TRANSLATE_NOOP("Cloister", "scheduled for later"),
              QT_TRANSLATE_NOOP("Cloister", "It was asked to start later, or was put back in the queue a moment ago.")},
    KnownWait{"^JobArrayTaskLimit", QT_TRANSLATE_NOOP("Cloister", "its array's limit on running tasks is reached"),
              QT_TRANSLATE_NOOP("Cloister", "The % in the array limits how many tasks run at once.")},
    KnownWait{"^PartitionTimeLimit|MaxWall",
              QT_TRANSLATE_NOOP("Cloister", "will never start: it asks for more time than is allowed"),
              QT_TRANSLATE_NOOP("Cloister", "Cancel it and run it again with a shorter time."), true},
    KnownWait{"(Minutes|Grp\\w*Wall|Mins)(Limit)?$", QT_TRANSLATE_NOOP("Cloister", "the project's hours are used up"),
              QT_TRANSLATE_NOOP("Cloister",
                                "Try a shorter time or another account, or ask the project's owner for more hours."),
              true},
    KnownWait{
        "^PartitionNodeLimit|^PartitionConfig|^BadConstraints|^(QOS|Assoc)Max\\w*Per(Job|Node)|^QOSMin|^MaxMemPer",
        QT_TRANSLATE_NOOP("Cloister", "will never start: its size is outside the limits"),
        QT_TRANSLATE_NOOP("Cloister", "Cancel it and run it again with different resources, or in another partition."),
        true},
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
    KnownWait{"maintenance", QT_TRANSLATE_NOOP("Cloister", "it would not finish before maintenance begins"),
              QT_TRANSLATE_NOOP("Cloister", "It starts afterwards. With a shorter time it may fit in before.")},
    KnownWait{"^ReqNodeNotAvail|^Nodes required|^NodeDown",
              QT_TRANSLATE_NOOP("Cloister", "its nodes are down or reserved"),
              QT_TRANSLATE_NOOP("Cloister", "Look at the Nodes page. A shorter time or another partition may help.")},
    KnownWait{"^Reservation", QT_TRANSLATE_NOOP("Cloister", "its reservation has not begun"),
              QT_TRANSLATE_NOOP("Cloister", "It starts when the reservation does.")},
    KnownWait{"^Partition(Down|Inactive)", QT_TRANSLATE_NOOP("Cloister", "its partition is closed"),
              QT_TRANSLATE_NOOP("Cloister", "Wait for it to open, or choose another partition.")},
    KnownWait{"^Licenses", QT_TRANSLATE_NOOP("Cloister", "no software licence is free"),
              QT_TRANSLATE_NOOP("Cloister", "It starts when another job gives one back.")},
    KnownWait{"^Prolog|^Cleaning", QT_TRANSLATE_NOOP("Cloister", "its node is being prepared"),
              QT_TRANSLATE_NOOP("Cloister", "It is about to start.")}};

} // namespace

std::optional<Explanation> explainWaitReason(const QString &reason)
{
    static const QList<QRegularExpression> patterns = [] {
        QList<QRegularExpression> compiled;
        for (const KnownWait &wait : knownWaits)
            compiled << QRegularExpression(QString::fromLatin1(wait.pattern));
        return compiled;
    }();
    for (qsizetype i = 0; i < patterns.size(); ++i) {
        if (const KnownWait &wait = knownWaits.at(size_t(i)); reason.contains(patterns[i]))
            return Explanation{Tr::tr(wait.brief), Tr::tr(wait.advice), wait.needsAction};
    }
    return std::nullopt;
}

} // namespace cloister::slurm
