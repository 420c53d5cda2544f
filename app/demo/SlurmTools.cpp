#include "demo/SlurmTools.h"

#include "model/Text.h"

namespace cloister::demo {

namespace {

Output refusal(const QString &tool, const QString &message)
{
    return {.standardError = u"%1: error: %2\n"_s.arg(tool, message), .exit = {.status = 1}};
}

QString nodeState(const SimNode &node, qsizetype gpusInUse)
{
    if (!node.outage.isEmpty())
        return node.down ? u"DOWN+NOT_RESPONDING"_s : u"IDLE+DRAIN"_s;
    if (gpusInUse == 0)
        return "IDLE";
    return gpusInUse == gpusPerNode ? u"ALLOCATED"_s : u"MIXED"_s;
}

QString nodeRecord(const Simulation &simulation, const SimNode &node)
{
    const QList<int> used = simulation.gpusInUse(node.name);
    QStringList indices;
    for (const int index : used)
        indices << QString::number(index);
    const QString record = u"NodeName=%1 Arch=ppc64le CoresPerSocket=16  CPUAlloc=%2 CPUEfctv=128 CPUTot=128 "
                           "Gres=gpu:%3:4(S:0-1) GresUsed=gpu:%3:%4(IDX:%5) Version=24.11.5 RealMemory=%6 AllocMem=%7 "
                           "State=%8 ThreadsPerCore=4 Partitions=%9"_s.arg(
                               node.name, QString::number(used.size() * cpusPerGpu), node.gpuType,
                               QString::number(used.size()), used.isEmpty() ? u"N/A"_s : indices.join(u','),
                               QString::number(node.memoryMib), QString::number(used.size() * node.memoryMib / 4),
                               nodeState(node, used.size()), node.partitions.join(u','));
    return node.outage.isEmpty() ? record
                                 : u"%1 Reason=%2 [root@%3]"_s.arg(record, node.outage).arg(simulation.now - 7200);
}

QString partitionRecord(const SimPartition &partition)
{
    const auto size = std::ranges::count_if(
        simNodes(), [&](const SimNode &node) { return node.partitions.contains(partition.name); });
    return u"PartitionName=%1 AllowGroups=ALL AllowAccounts=ALL Default=%2 QoS=N/A DefaultTime=00:15:00 Hidden=NO "
           "MaxNodes=UNLIMITED MaxTime=%3 State=UP TotalNodes=%4"_s.arg(
               partition.name, partition.name == u"gpu" ? u"YES"_s : u"NO"_s,
               formatSlurmDuration(Seconds(partition.maxTime)), QString::number(size));
}

QHash<QString, QString> queueFields(const Simulation &simulation, const SimJob &job)
{
    const int shares = std::max(1, job.gpus) * job.nodeCount;
    const int cpus = job.gpus > 0 ? shares * cpusPerGpu : shares;
    QString tres = u"cpu=%1,mem=%2M,node=%3"_s.arg(cpus).arg(cpus * 2000).arg(job.nodeCount);
    if (job.gpus > 0)
        tres += u",gres/gpu=%1"_s.arg(shares);
    return {{"JobID", QString::number(job.id)},
            {"JobArrayID", QString::number(job.id)},
            {"UserName", job.user},
            {"Account", job.account},
            {"Partition", job.partition},
            {"QOS", "normal"},
            {"State", job.state},
            {"NumNodes", QString::number(job.nodeCount)},
            {"NumCPUs", QString::number(cpus)},
            {"tres-alloc", tres},
            {"SubmitTime", QString::number(job.submitted)},
            {"StartTime", QString::number(job.isWaiting() ? simulation.estimatedStart(job) : job.started)},
            {"TimeUsed", formatSlurmDuration(Seconds(job.isRunning() ? simulation.now - job.started : 0))},
            {"TimeLimit", formatSlurmDuration(Seconds(job.limit))},
            {"NodeList", job.placement.keys().join(u',')},
            {"Reason", job.reason.isEmpty() ? u"None"_s : job.reason},
            {"Name", job.name}};
}

QString plainQueueRow(const QStringList &cells)
{
    return u"%1 %2 %3 %4 %5 %6 %7\n"_s.arg(cells[0].rightJustified(8), cells[1].rightJustified(9),
                                           cells[2].rightJustified(12, u' ', true), cells[3].rightJustified(8),
                                           cells[4].rightJustified(8), cells[5].rightJustified(10), cells[6]);
}

} // namespace

Output scontrol(Simulation &simulation, const Command &command)
{
    QStringList records;
    if (command.arguments.contains(u"node")) {
        for (const SimNode &node : simNodes())
            records << nodeRecord(simulation, node);
    } else if (command.arguments.contains(u"partition")) {
        for (const SimPartition &partition : simPartitions())
            records << partitionRecord(partition);
    } else {
        return refusal("scontrol", "the demo knows only \"show node\" and \"show partition\"");
    }
    return {records.join(u'\n') + u'\n'};
}

Output squeue(Simulation &simulation, const Command &command)
{
    const Options options = Options::parse(command.arguments);
    const QString user = options.values.contains("me") ? demoUser : options.values["user"];
    const QStringList format = options.values["Format"].split(u',', Qt::SkipEmptyParts);
    QString text;
    if (format.isEmpty())
        text = plainQueueRow({"JOBID", "PARTITION", "NAME", "USER", "STATE", "TIME", "NODELIST(REASON)"});
    for (const SimJob &job : std::as_const(simulation.jobs)) {
        if (!job.isActive() || (!user.isEmpty() && job.user != user))
            continue;
        const QHash<QString, QString> fields = queueFields(simulation, job);
        for (const QString &column : format)
            text += fields.value(column.section(u':', 0, 0), "N/A") + column.section(u':', 1);
        text +=
            format.isEmpty()
                ? plainQueueRow({fields["JobArrayID"], job.partition, job.name, job.user, job.state, fields["TimeUsed"],
                                 job.isRunning() ? fields["NodeList"] : u'(' + job.reason + u')'})
                : u"\n"_s;
    }
    return {text};
}

Output sinfo(Simulation &simulation, const Command & /*command*/)
{
    QString text = "PARTITION  AVAIL   TIMELIMIT  NODES  STATE\n";
    for (const SimPartition &partition : simPartitions()) {
        QMap<QString, int> counts;
        for (const SimNode &node : simNodes()) {
            if (node.partitions.contains(partition.name))
                ++counts[nodeState(node, simulation.gpusInUse(node.name).size()).toLower()];
        }
        for (const auto &[state, count] : counts.asKeyValueRange()) {
            text += u"%1    up  %2  %3  %4\n"_s.arg(partition.name, -10)
                        .arg(formatSlurmDuration(Seconds(partition.maxTime)), 10)
                        .arg(count, 5)
                        .arg(state);
        }
    }
    return {text};
}

Output sacctmgr(Simulation & /*simulation*/, const Command & /*command*/)
{
    QString text;
    for (const QString &account : demoAccounts)
        text += u"%1|%2|||\n"_s.arg(demoAccounts.first(), account);
    return {text};
}

Output sbatch(Simulation &simulation, const Command &command)
{
    QStringList arguments;
    for (const QString &line : QString::fromUtf8(command.input).split(u'\n')) {
        if (line.startsWith("#SBATCH "_L1))
            arguments << splitCommand(line).sliced(1);
    }
    const Options options = Options::parse(arguments + command.arguments);
    SimJob job = requestedJob(options);
    job.runFor = std::min<qint64>(600, job.limit * 3 / 4);
    if (const auto valid = simulation.validate(job); !valid)
        return refusal("sbatch", "Batch job submission failed: "_L1 + valid.error().message);
    if (options.values.contains("test-only")) {
        return {.standardError =
                    u"sbatch: Job %1 to start at %2 using %3 processors on nodes gpu001 in partition %4\n"_s
                        .arg(simulation.nextId)
                        .arg(simulation.estimatedStart(job))
                        .arg(std::max(1, job.gpus * cpusPerGpu))
                        .arg(job.partition)};
    }
    return {
        (options.values.contains("parsable") ? u"%1\n"_s : u"Submitted batch job %1\n"_s).arg(simulation.submit(job))};
}

Output scancel(Simulation &simulation, const Command &command)
{
    for (const QString &id : Options::parse(command.arguments).rest) {
        SimJob *job = simulation.find(id.toLongLong());
        if (!job)
            return refusal("scancel", u"Kill job error on job id %1: Invalid job id specified"_s.arg(id));
        if (job->user != demoUser)
            return refusal("scancel", u"Kill job error on job id %1: Access/permission denied"_s.arg(id));
        if (job->isActive())
            simulation.end(*job, "CANCELLED");
    }
    return {};
}

SimJob requestedJob(const Options &options)
{
    const QHash<QString, QString> &values = options.values;
    return {.name = values.value("job-name", options.rest.value(0, "sbatch")),
            .account = values.value("account", demoAccounts.first()),
            .partition = values.value("partition", "gpu"),
            .gpus = std::max(0, values.value("gres", values["gpus"]).section(u':', -1).toInt()),
            .nodeCount = std::max(1, values["nodes"].toInt()),
            .limit = parseSlurmDuration(values["time"]).value_or(15min).count()};
}

} // namespace cloister::demo
