#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/slurm/Fields.h"
#include "demo/slurm/Tools.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

// By the simulation's clock.
std::optional<qint64> accountingTime(const Simulation &simulation, const QString &text)
{
    static const QRegularExpression ago(R"(\Anow(?:-(\d{1,6})(second|minute|hour|day|week)s?)?\z)");
    static const QHash<QString, qint64> lengths{
        {"second", 1}, {"minute", 60}, {"hour", anHour}, {"day", 24 * anHour}, {"week", anHour * 24 * 7}};
    if (const QRegularExpressionMatch match = ago.match(text); match.hasMatch())
        return simulation.now - match.captured(1).toLongLong() * lengths.value(match.captured(2));
    const QDateTime time = text == u"today" || text == u"midnight"
                               ? QDateTime::fromSecsSinceEpoch(simulation.realNow).date().startOfDay()
                               : QDateTime::fromString(text, Qt::ISODate);
    return time.isValid() ? std::optional(time.toSecsSinceEpoch() - simulation.realNow + simulation.now) : std::nullopt;
}

// The job's own row, and then its step's.
QList<Fields> accountingRows(const Simulation &simulation, const SimJob &job, const Command &command)
{
    Fields own = jobFields(simulation, job, command);
    own.insert({{"jobid", job.shownId()},
                {"timelimit", formatWallTime(Seconds(job.limit))},
                {"eligible", own["submit"]},
                {"ntasks", ""},
                {"maxrss", ""},
                {"totalcpu", ""},
                {"tresusageintot", ""}});
    if (job.isActive() || job.started == 0)
        return {own};
    const qint64 peak = job.memoryMib() * MiB * (job.state == u"OUT_OF_MEMORY" ? 99 : 12 + job.id % 5 * 9) / 100;
    own["totalcpu"] = formatWallTime(Seconds(job.elapsed(simulation.now) * job.cpuCount() * job.load / 250));
    Fields step = own;
    step.insert({{"jobid", job.shownId() + (job.isInteractive ? ".0"_L1 : ".batch"_L1)},
                 {"jobname", job.isInteractive ? job.name : u"batch"_s},
                 {"partition", ""},
                 {"user", ""},
                 {"timelimit", ""},
                 {"reqmem", ""},
                 {"state", job.state == u"TIMEOUT" ? u"CANCELLED"_s : job.state},
                 {"ntasks", "1"},
                 {"maxrss", u"%1K"_s.arg(peak / KiB)},
                 {"tresusageintot", u"mem=%1"_s.arg(peak)}});
    return {own, step};
}

QString accountingLine(const Options &options, const QStringList &columns,
                       const std::function<QString(const QString &name, qsizetype width)> &cellOf)
{
    static const QHash<QString, int> widths{{"jobid", -12}, {"jobidraw", -12}, {"exitcode", 8}, {"user", 9},
                                            {"submit", 19}, {"start", 19},     {"end", 19},     {"nodelist", 15}};
    const bool isParsable = options.has("parsable") || options.has("parsable2");
    QStringList cells;
    for (const QString &column : columns) {
        const QString name = column.section(u'%', 0, 0);
        const int width =
            std::clamp(parseInt(column.section(u'%', 1)).value_or(widths.value(name.toLower(), 10)), -999, 999);
        const QString cell = cellOf(name, qAbs(width));
        const QString cut = cell.size() > qAbs(width) ? cell.left(qAbs(width) - 1) + u'+' : cell;
        cells << (isParsable ? cell : u"%1"_s.arg(cut, width));
    }
    const QString delimiter = isParsable ? options.values.value("delimiter", "|") : u" "_s;
    return cells.join(delimiter) + (options.has("parsable2") ? QString() : delimiter) + u'\n';
}

QString accountingHeading(const Options &options, const QStringList &columns)
{
    if (options.has("noheader"))
        return {};
    const QString names = accountingLine(options, columns, [](const QString &name, qsizetype) { return name; });
    if (options.has("parsable") || options.has("parsable2"))
        return names;
    return names
           + accountingLine(options, columns, [](const QString &, qsizetype width) { return QString(width, u'-'); });
}

bool isAccountedFor(const Options &options, const SimJob &job, const Fields &fields)
{
    return options.admits("user", {job.user}) && options.admits("jobs", job.ids())
           && options.admits("accounts", {job.account}) && options.admits("partition", {job.partition})
           && options.admits("name", {job.name}) && options.admits("state", {job.state, fields["statecompact"]});
}

} // namespace

Output sacct(Simulation &simulation, const Command &command)
{
    const Options options = Options::parse(
        "sacct", command.arguments,
        "j|job|jobs= u|user= a|allusers A|account|accounts= r|partition= name= s|state= S|starttime= E|endtime= "
        "X|allocations o|format= b|brief n|noheader p|parsable P|parsable2 delimiter= noconvert D|duplicates");
    if (options.answer)
        return *options.answer;
    const auto since = accountingTime(
        simulation, options.values.value("starttime", options.has("jobs") ? u"now-99weeks"_s : u"today"_s));
    const auto until = accountingTime(simulation, options.values.value("endtime", "now"));
    if (!since || !until)
        return toolError("Invalid time specification (pos=0)", options[since ? u"endtime"_s : u"starttime"_s]);
    const QString usual = options.has("brief") ? u"JobID,State,ExitCode"_s
                                               : u"JobID,JobName,Partition,Account,AllocCPUS,State,ExitCode"_s;
    const QStringList columns = options.values.value("format", usual).split(u',', Qt::SkipEmptyParts);
    const Fields known = accountingRows(simulation, {.held = true}, command).value(0);
    for (const QString &column : columns) {
        // Cloister itself may ask for more than a person is told of.
        if (command.environment.isEmpty() && !known.contains(column.section(u'%', 0, 0).toLower()))
            return slurmError("sacct",
                              uR"(Invalid field requested: "%1" (the demo knows the usual ones))"_s.arg(column));
    }

    QString text = accountingHeading(options, columns);
    for (const SimJob &job : std::as_const(simulation.jobs)) {
        if ((job.user != demoUser && !options.has("allusers")) || (!job.isActive() && job.ended < *since)
            || job.submitted > *until)
            continue;
        const QList<Fields> rows = accountingRows(simulation, job, command);
        if (!isAccountedFor(options, job, rows.first()))
            continue;
        for (const Fields &row : rows.mid(0, options.has("allocations") ? 1 : 2))
            text += accountingLine(options, columns,
                                   [&row](const QString &name, qsizetype) { return row.value(name.toLower()); });
    }
    return {text};
}

Output sacctmgr(Simulation & /*simulation*/, const Command &command)
{
    if (command.arguments.contains(u"qos"))
        return {"normal||||gres/gpu=16|||\n"};
    QString text;
    for (const QString &account : demoAccounts)
        text += u"%1|%2|||||normal||\n"_s.arg(demoAccounts.first(), account);
    return {text};
}

Output sshare(Simulation & /*simulation*/, const Command &command)
{
    if (command.arguments.join(u' ').contains("GrpTRESMins"_L1))
        return {
            u"root|||\n %1||gres/gpu=300000|gres/gpu=71400\n %2|||\n"_s.arg(demoAccounts.first(), demoAccounts.last())};
    return {u"%1|0.342105|\n%2|0.868421|\n"_s.arg(demoAccounts.first(), demoAccounts.last())};
}

} // namespace cloister::demo
