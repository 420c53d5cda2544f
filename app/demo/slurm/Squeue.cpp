#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/slurm/Fields.h"
#include "demo/slurm/Tools.h"

namespace cloister::demo {

namespace {

struct QueueColumn
{
    QString letter;
    QString field;
    QString title;
};

const QList<QueueColumn> &queueColumns()
{
    static const QList<QueueColumn> columns{{"i", "jobarrayid", "JOBID"},
                                            {"A", "jobid", "JOBID"},
                                            {"P", "partition", "PARTITION"},
                                            {"j", "name", "NAME"},
                                            {"u", "username", "USER"},
                                            {"a", "account", "ACCOUNT"},
                                            {"q", "qos", "QOS"},
                                            {"t", "statecompact", "ST"},
                                            {"T", "state", "STATE"},
                                            {"M", "timeused", "TIME"},
                                            {"l", "timelimit", "TIME_LIMIT"},
                                            {"L", "timeleft", "TIME_LEFT"},
                                            {"D", "numnodes", "NODES"},
                                            {"C", "numcpus", "CPUS"},
                                            {"m", "minmemory", "MIN_MEMORY"},
                                            {"b", "tres-per-node", "TRES_PER_NODE"},
                                            {"N", "nodelist", "NODELIST"},
                                            {"r", "reason", "REASON"},
                                            {"R", "reasonlist", "NODELIST(REASON)"},
                                            {"E", "dependency", "DEPENDENCY"},
                                            {"V", "submittime", "SUBMIT_TIME"},
                                            {"S", "starttime", "START_TIME"},
                                            {"e", "endtime", "END_TIME"},
                                            {"k", "comment", "COMMENT"},
                                            {"Z", "workdir", "WORK_DIR"}};
    return columns;
}

QString queueFormat(const Options &options)
{
    if (options.has("start"))
        return options.values.value("format", "%.18i %.9P %.8j %.8u %.2t %.19S %.6D %R");
    return options.values.value("format", options.has("long") ? u"%.18i %.9P %.8j %.8u %.8T %.10M %.9l %.6D %R"_s
                                                              : u"%.18i %.9P %.8j %.8u %.2t %.10M %.6D %R"_s);
}

// With no fields, the heading.
Result<QString> queueRow(const Options &options, const Fields &fields)
{
    if (!options.has("Format")) {
        Fields byLetter;
        for (const QueueColumn &column : queueColumns())
            byLetter.insert(column.letter, fields.value(column.field, column.title));
        return formatRow(queueFormat(options), byLetter);
    }
    QString row;
    for (const QString &column : options["Format"].split(u',', Qt::SkipEmptyParts)) {
        const QString name = column.section(u':', 0, 0).toLower();
        const QString value = fields.isEmpty() ? name.toUpper() : fields.value(name, "N/A");
        const QString after = column.contains(u':') ? column.section(u':', 1) : u"20"_s;
        const auto width = parseInt(after.mid(after.startsWith(u'.') ? 1 : 0));
        row += width ? value.leftJustified(std::clamp(*width, 0, 999), u' ', true) : value + after;
    }
    return row + u'\n';
}

bool isAskedFor(const Options &options, const SimJob &job)
{
    return (!options.has("me") || job.user == demoUser) && options.admits("user", {job.user})
           && options.admits("jobs", job.ids()) && options.admits("partition", {job.partition})
           && options.admits("account", {job.account}) && options.admits("name", {job.name})
           && options.admits("nodelist", job.placement.keys()) && options.admits("reservation", {})
           && (!options.has("start") || job.isWaiting());
}

} // namespace

Output squeue(Simulation &simulation, const Command &command)
{
    const Options options =
        Options::parse("squeue", command.arguments,
                       "me u|user= j|job|jobs= p|partition= A|account= n|name= t|state|states= w|nodelist= "
                       "R|reservation= l|long start o|format= O|Format= h|noheader a|all r|array noconvert local");
    if (options.answer)
        return *options.answer;
    if (!options.rest.isEmpty())
        return slurmError("squeue", "Unrecognized option: "_L1 + options.rest.first());
    const Result<QString> heading = queueRow(options, {});
    if (!heading)
        return slurmError("squeue", "the demo does not know the format letter "_L1 + heading.error().message);

    QString rows;
    bool isAnyKnown = false;
    for (const SimJob &job : std::as_const(simulation.jobs)) {
        if (!isAskedFor(options, job) || !job.isListedAt(simulation.now))
            continue;
        isAnyKnown = true;
        const Fields fields = jobFields(simulation, job, command);
        if (options.has("states") ? options.admits("states", {"all", job.state, fields["statecompact"]})
                                  : job.isActive())
            rows += queueRow(options, fields).value_or(QString());
    }
    if (options.has("jobs") && !isAnyKnown)
        return toolError("slurm_load_jobs error", "Invalid job id specified");
    return {options.has("noheader") ? rows : *heading + rows};
}

} // namespace cloister::demo
