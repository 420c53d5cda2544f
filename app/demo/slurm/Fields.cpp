#include "demo/slurm/Fields.h"

#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/slurm/Scheduler.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

// The status and the signal.
std::pair<int, int> exitOf(const SimJob &job)
{
    if (job.state == u"OUT_OF_MEMORY")
        return {0, 125};
    return {job.state == u"FAILED" ? job.failureStatus : 0, 0};
}

// Slurm leaves out hours and days while they are zero: 4:05.
QString shortDuration(qint64 seconds)
{
    static const QRegularExpression padding("^(00:0?|0)(?=\\d)");
    return formatWallTime(Seconds(seconds)).remove(padding);
}

} // namespace

Fields jobFields(const Simulation &simulation, const SimJob &job, const Command &command)
{
    static const Fields stateCodes{{"PENDING", "PD"}, {"RUNNING", "R"},  {"COMPLETED", "CD"}, {"CANCELLED", "CA"},
                                   {"FAILED", "F"},   {"TIMEOUT", "TO"}, {"NODE_FAIL", "NF"}, {"OUT_OF_MEMORY", "OOM"}};
    const auto time = [&](qint64 moment) { return slurmTime(simulation, moment, command); };
    QString tres = u"cpu=%1,mem=%2M,node=%3"_s.arg(job.cpuCount()).arg(job.memoryMib()).arg(job.nodeCount);
    if (job.gpus > 0)
        tres += u",gres/gpu=%1"_s.arg(job.gpus * job.nodeCount);
    const bool hasEstimate = job.isWaiting() && !job.held && dependencyState(simulation, job) == DependencyState::Met;
    const qint64 elapsed = job.elapsed(simulation.now);
    const auto [status, signal] = exitOf(job);
    const QString nodes = compressedNodes(job.placement.keys());
    const QString reason = job.reason.isEmpty() ? u"None"_s : job.reason;
    return {{"jobid", QString::number(job.id)},
            {"jobidraw", QString::number(job.id)},
            {"jobarrayid", job.shownId()},
            {"username", job.user},
            {"user", job.user},
            {"account", job.account},
            {"partition", job.partition},
            {"qos", "normal"},
            {"state", job.state},
            {"statecompact", stateCodes.value(job.state)},
            {"numnodes", QString::number(job.nodeCount)},
            {"nnodes", QString::number(job.nodeCount)},
            {"numcpus", QString::number(job.cpuCount())},
            {"ncpus", QString::number(job.cpuCount())},
            {"alloccpus", QString::number(job.started > 0 ? job.cpuCount() : 0)},
            {"minmemory", u"%1M"_s.arg(job.memoryMib() / std::max(1, job.nodeCount))},
            {"reqmem", u"%1M"_s.arg(job.memoryMib())},
            {"tres-alloc", tres},
            {"reqtres", tres},
            {"alloctres", job.started > 0 ? tres : QString()},
            {"tres-per-node", job.gpus > 0 ? u"gres/gpu:%1"_s.arg(job.gpus) : u"N/A"_s},
            {"submittime", time(job.submitted)},
            {"submit", time(job.submitted)},
            {"starttime", time(hasEstimate ? estimatedStart(simulation, job) : job.started)},
            {"start", job.started > 0 ? time(job.started) : u"Unknown"_s},
            {"endtime", time(job.isRunning() ? job.started + job.limit : job.ended)},
            {"end", job.ended > 0 ? time(job.ended) : u"Unknown"_s},
            {"timeused", shortDuration(elapsed)},
            {"timeleft", shortDuration(std::max<qint64>(0, job.limit - elapsed))},
            {"elapsed", formatWallTime(Seconds(elapsed))},
            {"elapsedraw", QString::number(elapsed)},
            {"timelimit", shortDuration(job.limit)},
            {"timelimitraw", QString::number(job.limit / 60)},
            {"nodelist", nodes},
            {"dependency", describeDependency(simulation, job)},
            {"reason", reason},
            {"reasonlist", job.isWaiting() ? u'(' + reason + u')' : nodes},
            {"name", job.name},
            {"jobname", job.name},
            {"comment", job.comment},
            {"workdir", job.folder},
            {"exit_code", QString::number(status << 8 | signal)},
            {"exitcode", u"%1:%2"_s.arg(status).arg(signal)}};
}

QString slurmTime(const Simulation &simulation, qint64 time, const Command &command)
{
    if (time == 0)
        return "N/A";
    if (command.environment.contains(u"SLURM_TIME_FORMAT=%s"))
        return QString::number(simulation.shownTime(time));
    return simulation.shownDate(time);
}

QString compressedNodes(const QStringList &names)
{
    constexpr qsizetype digits = 3;
    if (names.size() < 2)
        return names.value(0);
    QMap<QString, QStringList> ranges;
    for (const QString &name : names) {
        QStringList &list = ranges[name.left(name.size() - digits)];
        const QString number = name.right(digits);
        if (!list.isEmpty() && list.last().right(digits).toInt() + 1 == number.toInt())
            list.last() = list.last().left(digits) + u'-' + number;
        else
            list << number;
    }
    QStringList parts;
    for (const auto &[stem, list] : ranges.asKeyValueRange())
        parts << (list.join(u',').size() == digits ? stem + list.first() : stem + u'[' + list.join(u',') + u']');
    return parts.join(u',');
}

Result<QString> formatRow(const QString &format, const Fields &byLetter)
{
    static const QRegularExpression field(R"(%(\.?)(\d{0,3})([A-Za-z]))");
    QString row;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : field.globalMatch(format)) {
        if (!byLetter.contains(match.captured(3)))
            return fail({.message = match.captured(3)});
        const QString value = byLetter[match.captured(3)];
        const qsizetype width = match.captured(2).isEmpty() ? value.size() : match.captured(2).toInt();
        row += format.sliced(end, match.capturedStart() - end)
               + (match.captured(1).isEmpty() ? value.leftJustified(width, u' ', true)
                                              : value.rightJustified(width, u' ', true));
        end = match.capturedEnd();
    }
    return row + format.sliced(end) + u'\n';
}

Output slurmError(const QString &tool, const QString &message)
{
    return toolError(tool, "error: "_L1 + message);
}

} // namespace cloister::demo
