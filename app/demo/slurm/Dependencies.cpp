#include "base/Text.h"
#include "demo/slurm/Scheduler.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

struct Condition
{
    QString kind;
    QString jobId; // Empty for singleton
    qint64 delay = 0;
};

// Slurm takes a bare ID for afterany, and 0 for none.
std::optional<QList<Condition>> conditionsOf(const SimJob &job)
{
    static const QRegularExpression separator("[,?]");
    static const QRegularExpression form(R"(\A(after(?:any|ok|notok|corr|burstbuffer)?):(.+)\z)");
    static const QRegularExpression target(R"(\A(\d+(?:_\d+)?)(?:_\*)?(?:\+(\d{1,6}))?\z)");
    QList<Condition> conditions;
    if (job.dependency.isEmpty() || job.dependency == u"0")
        return conditions;
    for (const QString &part : job.dependency.toLower().split(separator)) {
        if (part == u"singleton") {
            conditions << Condition{part};
            continue;
        }
        const QRegularExpressionMatch named = form.match(part);
        for (const QString &word : named.hasMatch() ? named.captured(2).split(u':') : QStringList{part}) {
            const QRegularExpressionMatch other = target.match(word);
            if (!other.hasMatch())
                return std::nullopt;
            conditions << Condition{named.hasMatch() ? named.captured(1) : u"afterany"_s, other.captured(1),
                                    other.captured(2).toLongLong() * 60};
        }
    }
    return conditions;
}

bool oneWillDo(const SimJob &job)
{
    return job.dependency.contains(u'?');
}

QList<const SimJob *> awaitedJobs(const Condition &condition, const Simulation &simulation, const SimJob &job)
{
    QList<const SimJob *> awaited;
    for (const SimJob &other : simulation.jobs) {
        if (condition.kind == u"singleton"
                ? other.user == job.user && other.name == job.name && (other.id < job.id || other.isRunning())
                : other.ids().contains(condition.jobId))
            awaited << &other;
    }
    // A task that has no counterpart waits for the whole array.
    const auto counterpart = std::ranges::find(awaited, job.task, &SimJob::task);
    if (condition.kind == u"aftercorr" && job.array > 0 && counterpart != awaited.end())
        return {*counterpart};
    return awaited;
}

DependencyState stateOf(const Condition &condition, const Simulation &simulation, const SimJob &job)
{
    bool isPending = false;
    bool hasFailure = false;
    for (const SimJob *other : awaitedJobs(condition, simulation, job)) {
        const qint64 since = other->started > 0 ? other->started : other->ended;
        isPending |= condition.kind == u"after" ? other->isWaiting() || simulation.now < since + condition.delay
                                                : other->isActive();
        hasFailure |= !other->isActive() && other->state != u"COMPLETED";
    }
    if (hasFailure && (condition.kind == u"afterok" || condition.kind == u"aftercorr"))
        return DependencyState::Never;
    if (isPending)
        return DependencyState::NotYet;
    return condition.kind == u"afternotok" && !hasFailure ? DependencyState::Never : DependencyState::Met;
}

} // namespace

bool hasValidDependency(const Simulation &simulation, const SimJob &job)
{
    const auto conditions = conditionsOf(job);
    return conditions && std::ranges::all_of(*conditions, [&](const Condition &condition) {
               return condition.jobId.isEmpty() || !awaitedJobs(condition, simulation, job).isEmpty();
           });
}

DependencyState dependencyState(const Simulation &simulation, const SimJob &job)
{
    QList<DependencyState> states;
    for (const Condition &condition : conditionsOf(job).value_or(QList<Condition>()))
        states << stateOf(condition, simulation, job);
    if (states.isEmpty())
        return DependencyState::Met;
    return oneWillDo(job) ? std::ranges::max(states) : std::ranges::min(states);
}

QString describeDependency(const Simulation &simulation, const SimJob &job)
{
    constexpr auto nothing = "(null)"_L1;
    if (!job.isWaiting())
        return nothing;
    QStringList parts;
    for (const Condition &condition : conditionsOf(job).value_or(QList<Condition>())) {
        const DependencyState state = stateOf(condition, simulation, job);
        const QString name = condition.jobId.isEmpty() ? condition.kind : condition.kind + u':' + condition.jobId;
        if (state != DependencyState::Met)
            parts << name + (state == DependencyState::Never ? "(failed)"_L1 : "(unfulfilled)"_L1);
        else if (oneWillDo(job))
            return nothing;
    }
    return parts.isEmpty() ? nothing : parts.join(oneWillDo(job) ? u'?' : u',');
}

} // namespace cloister::demo
