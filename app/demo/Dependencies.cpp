#include "demo/Dependencies.h"

#include "model/Text.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

struct Condition
{
    QString kind;
    QString jobId; // Empty for singleton
    qint64 delay = 0;
};

// Slurm takes a bare ID for afterany.
std::optional<QList<Condition>> conditionsOf(const QString &dependency)
{
    static const QRegularExpression separator("[,?]");
    static const QRegularExpression form(R"(\A(after(?:any|ok|notok|corr)?):(.+)\z)");
    static const QRegularExpression target(R"(\A(\d+(?:_\d+)?)(?:\+(\d{1,6}))?\z)");
    QList<Condition> conditions;
    for (const QString &part : dependency.split(separator, Qt::SkipEmptyParts)) {
        if (part == u"singleton") {
            conditions << Condition{part};
            continue;
        }
        const QRegularExpressionMatch named = form.match(part);
        for (const QString &word : named.hasMatch() ? named.captured(2).split(u':') : QStringList{part}) {
            const QRegularExpressionMatch job = target.match(word);
            if (!job.hasMatch())
                return std::nullopt;
            conditions << Condition{named.hasMatch() ? named.captured(1) : u"afterany"_s, job.captured(1),
                                    job.captured(2).toLongLong() * 60};
        }
    }
    return conditions;
}

bool isAwaited(const SimJob &other, const Condition &condition, const SimJob &job)
{
    if (condition.kind == u"singleton")
        return other.user == job.user && other.name == job.name && (other.id < job.id || other.isRunning());
    if (condition.kind == u"aftercorr" && job.array > 0 && other.array > 0 && other.task != job.task)
        return false;
    return other.ids().contains(condition.jobId);
}

Dependency stateOf(const Condition &condition, const Simulation &simulation, const SimJob &job)
{
    bool isPending = false;
    bool hasFailure = false;
    for (const SimJob &other : simulation.jobs) {
        if (!isAwaited(other, condition, job))
            continue;
        const qint64 since = other.started > 0 ? other.started : other.ended;
        isPending |= condition.kind == u"after" ? other.isWaiting() || simulation.now < since + condition.delay
                                                : other.isActive();
        hasFailure |= !other.isActive() && other.state != u"COMPLETED";
    }
    if (hasFailure && (condition.kind == u"afterok" || condition.kind == u"aftercorr"))
        return Dependency::Never;
    if (isPending)
        return Dependency::NotYet;
    return condition.kind == u"afternotok" && !hasFailure ? Dependency::Never : Dependency::Met;
}

} // namespace

bool hasValidDependency(const Simulation &simulation, const SimJob &job)
{
    const auto namesAJob = [&simulation](const Condition &condition) {
        return condition.jobId.isEmpty() || std::ranges::any_of(simulation.jobs, [&condition](const SimJob &other) {
                   return other.ids().contains(condition.jobId);
               });
    };
    const auto conditions = conditionsOf(job.dependency);
    return conditions && std::ranges::all_of(*conditions, namesAJob);
}

Dependency dependencyState(const Simulation &simulation, const SimJob &job)
{
    if (!job.hasDependency())
        return Dependency::Met;
    const QString dependency = job.after > 0 ? u"afterok:%1"_s.arg(job.after) : job.dependency;
    const bool oneWillDo = dependency.contains(u'?');
    std::optional<Dependency> state;
    for (const Condition &condition : conditionsOf(dependency).value_or(QList<Condition>())) {
        const Dependency next = stateOf(condition, simulation, job);
        state = oneWillDo ? std::max(state.value_or(next), next) : std::min(state.value_or(next), next);
    }
    return state.value_or(Dependency::Met);
}

} // namespace cloister::demo
