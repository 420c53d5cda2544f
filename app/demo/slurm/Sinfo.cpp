#include "base/Text.h"
#include "demo/slurm/Fields.h"
#include "demo/slurm/Scheduler.h"
#include "demo/slurm/Tools.h"

namespace cloister::demo {

namespace {

// Short and long.
std::pair<QString, QString> stateWords(const SimNode &node, qsizetype used)
{
    if (node.down)
        return {"down*", "down*"};
    if (!node.outage.isEmpty())
        return used > 0 ? std::pair(u"drng"_s, u"draining"_s) : std::pair(u"drain"_s, u"drained"_s);
    if (used == 0)
        return {"idle", "idle"};
    return used == gpusPerNode ? std::pair(u"alloc"_s, u"allocated"_s) : std::pair(u"mix"_s, u"mixed"_s);
}

// Turns --Format's names into --format's letters. X stands for a name that has none.
QString letteredFormat(const QString &names)
{
    static const Fields letters{{"partition", "P"}, {"available", "a"},    {"time", "l"},      {"nodes", "D"},
                                {"nodelist", "N"},  {"nodehost", "n"},     {"statelong", "T"}, {"statecompact", "t"},
                                {"cpus", "c"},      {"memory", "m"},       {"gres", "G"},      {"gresused", "g"},
                                {"reason", "E"},    {"partitionname", "R"}};
    QString format;
    for (const QString &name : names.toLower().split(u',', Qt::SkipEmptyParts))
        format += u'%' + (name.contains(u':') ? name.section(u':', 1) : u"20"_s)
                  + letters.value(name.section(u':', 0, 0), "X");
    return format;
}

QString infoFormat(const Options &options)
{
    if (options.has("Format"))
        return letteredFormat(options["Format"]);
    if (options.has("format"))
        return options["format"];
    if (options.has("list-reasons"))
        return "%20E %9u %19H %N";
    if (options.has("summarize"))
        return "%9P %.5a %.10l %.16F %N";
    if (options.has("Node"))
        return options.has("long") ? u"%9N %.6D %.9P %.11T %4c %.6m %E"_s : u"%9N %.6D %.9P %6t"_s;
    return options.has("long") ? u"%9P %.5a %.10l %.6D %.11T %N"_s : u"%9P %.5a %.10l %.6D %.6t %N"_s;
}

// Nodes that the format cannot tell apart share a row.
struct InfoRow
{
    Fields fields;
    QStringList nodes;
    int allocated = 0;
    int idle = 0;

    Fields whole() const
    {
        Fields all = fields;
        all.insert(
            {{"N", compressedNodes(nodes)},
             {"D", QString::number(nodes.size())},
             {"F", u"%1/%2/%3/%4"_s.arg(allocated).arg(idle).arg(nodes.size() - allocated - idle).arg(nodes.size())}});
        return all;
    }

    void add(const SimNode &node, bool isUsed)
    {
        if (nodes.contains(node.name))
            return;
        nodes << node.name;
        allocated += isUsed ? 1 : 0;
        idle += !isUsed && node.outage.isEmpty() ? 1 : 0;
    }
};

Fields infoFields(const Simulation &simulation, const SimPartition &partition, const SimNode &node, qsizetype used)
{
    const auto [shortState, longState] = stateWords(node, used);
    return {{"P", partition.name == u"gpu" ? u"gpu*"_s : partition.name},
            {"R", partition.name},
            {"a", "up"},
            {"l", formatWallTime(Seconds(partition.maxTime)).remove(0, partition.maxTime < anHour ? 3 : 0)},
            {"t", shortState},
            {"T", longState},
            {"n", node.name},
            {"c", "128"},
            {"m", QString::number(node.memoryMib)},
            {"G", node.gres()},
            {"g", u"gpu:%1:%2"_s.arg(node.gpuType).arg(used)},
            {"E", node.outage.isEmpty() ? u"none"_s : node.outage},
            {"u", node.outage.isEmpty() ? u"Unknown"_s : u"root"_s},
            {"H", node.outage.isEmpty() ? u"Unknown"_s : slurmTime(simulation, simulation.outagesBegan(), {})}};
}

bool isInfoWanted(const Options &options, const SimNode &node, const Fields &fields)
{
    return node.partitions.contains(fields["R"]) && options.admits("partition", {fields["R"]})
           && options.admits("nodes", {node.name})
           && options.admits("states", {fields["t"], QString(fields["T"]).remove(u'*')})
           && (!options.has("list-reasons") || !node.outage.isEmpty());
}

} // namespace

Output sinfo(Simulation &simulation, const Command &command)
{
    const Options options = Options::parse("sinfo", command.arguments,
                                           "p|partition= n|nodes= t|state|states= N|Node l|long s|summarize "
                                           "R|list-reasons o|format= O|Format= h|noheader a|all V|version");
    if (options.answer)
        return *options.answer;
    if (options.has("version"))
        return {u"slurm %1\n"_s.arg(demoSlurmVersion)};
    static const Fields titles{{"P", "PARTITION"}, {"R", "PARTITION"}, {"a", "AVAIL"},     {"l", "TIMELIMIT"},
                               {"t", "STATE"},     {"T", "STATE"},     {"n", "HOSTNAMES"}, {"c", "CPUS"},
                               {"m", "MEMORY"},    {"G", "GRES"},      {"E", "REASON"},    {"u", "USER"},
                               {"H", "TIMESTAMP"}, {"N", "NODELIST"},  {"D", "NODES"},     {"F", "NODES(A/I/O/T)"},
                               {"g", "GRES_USED"}};
    const QString format = infoFormat(options);
    const Result<QString> heading = formatRow(format, titles);
    if (!heading)
        return slurmError("sinfo",
                          "the demo does not know every field of "_L1 + options.values.value("Format", format));

    const QHash<QString, QList<int>> used = gpusInUse(simulation);
    QStringList order;
    QHash<QString, InfoRow> rows;
    for (const SimPartition &partition : simPartitions()) {
        for (const SimNode &node : simulation.nodes()) {
            const Fields fields = infoFields(simulation, partition, node, used.value(node.name).size());
            if (!isInfoWanted(options, node, fields))
                continue;
            const QString key = formatRow(format, InfoRow{fields}.whole()).value_or(QString())
                                + (options.has("Node") ? node.name : QString());
            order << key;
            rows[key].fields = fields;
            rows[key].add(node, !used.value(node.name).isEmpty());
        }
    }
    order.removeDuplicates();
    QString text = options.has("noheader") ? QString() : *heading;
    for (const QString &key : std::as_const(order))
        text += formatRow(format, rows[key].whole()).value_or(QString());
    return {text};
}

} // namespace cloister::demo
