#include "demo/SlurmTools.h"

#include "demo/JobTools.h"
#include "model/HostList.h"
#include "model/Job.h"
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

Output changeJobs(Simulation &simulation, const QString &tool, const QStringList &ids,
                  const std::function<void(SimJob &)> &change)
{
    for (const QString &id : ids) {
        const QList<SimJob *> jobs = simulation.findAll(id);
        if (jobs.isEmpty() || jobs.first()->user != demoUser)
            return refusal(tool, u"Job %1: %2"_s.arg(id, jobs.isEmpty() ? "Invalid job id specified"_L1
                                                                        : "Access/permission denied"_L1));
        for (SimJob *job : jobs) {
            if (job->isActive())
                change(*job);
        }
    }
    simulation.schedule();
    return {};
}

// Nothing if it is malformed or too long.
std::optional<QList<int>> arrayTasks(const QString &array)
{
    constexpr qsizetype mostTasks = 100;
    QList<int> tasks;
    for (const QString &range : array.section(u'%', 0, 0).split(u',')) {
        const QList<int> all = expandIndexList(range.section(u':', 0, 0), hostListLimit).value_or(QList<int>());
        for (qsizetype at = 0; at < all.size(); at += std::max(1, range.section(u':', 1).toInt()))
            tasks << all[at];
    }
    return tasks.isEmpty() || tasks.size() > mostTasks ? std::nullopt : std::optional(tasks);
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
    if (const QString verb = command.arguments.value(0); verb == u"hold" || verb == u"release")
        return changeJobs(simulation, "scontrol", command.arguments.value(1).split(u','),
                          [&verb](SimJob &job) { job.held = verb == u"hold"; });
    QStringList records;
    if (command.arguments.contains(u"node")) {
        for (const SimNode &node : simNodes())
            records << nodeRecord(simulation, node);
    } else if (command.arguments.contains(u"partition")) {
        for (const SimPartition &partition : simPartitions())
            records << partitionRecord(partition);
    } else {
        return refusal("scontrol", "the demo knows only: show node, show partition, hold, release");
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
        const bool isListed =
            job.isActive() || (options.values["states"] == u"all" && simulation.now - job.ended < 300);
        if (!isListed || (!user.isEmpty() && job.user != user))
            continue;
        const QHash<QString, QString> fields = jobFields(simulation, job);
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

Output sacctmgr(Simulation & /*simulation*/, const Command &command)
{
    if (command.arguments.contains(u"qos"))
        return {"normal||||gres/gpu=16|||\n"};
    QString text;
    for (const QString &account : demoAccounts)
        text += u"%1|%2|||||normal||\n"_s.arg(demoAccounts.first(), account);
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
    const bool isKeptOpen = job.comment == Job::notebookMark || job.comment == Job::keptShellMark;
    job.runFor = isKeptOpen ? 0 : std::min<qint64>(600, job.limit * 3 / 4);
    job.load = isKeptOpen ? 0 : job.load;
    job.isInteractive = job.comment == Job::keptShellMark;
    const auto tasks = options.values.contains("array") ? arrayTasks(options.values["array"]) : QList{0};
    if (!tasks)
        return refusal("sbatch", "Invalid job array specification (the demo allows 100 tasks)");
    if (options.values.contains("reservation"))
        return refusal("sbatch", "Requested reservation is invalid");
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
    const qint64 id = simulation.nextId;
    job.array = options.values.contains("array") ? id : 0;
    job.throttle = options.values["array"].section(u'%', 1).toInt();
    for (const int task : *tasks) {
        job.task = task;
        simulation.submit(job);
    }
    return {(options.values.contains("parsable") ? u"%1\n"_s : u"Submitted batch job %1\n"_s).arg(id)};
}

Output scancel(Simulation &simulation, const Command &command)
{
    return changeJobs(simulation, "scancel", Options::parse(command.arguments).rest,
                      [&simulation](SimJob &job) { simulation.end(job, "CANCELLED"); });
}

SimJob requestedJob(const Options &options)
{
    const QHash<QString, QString> &values = options.values;
    return {.name = values.value("job-name", options.rest.value(0, "sbatch")),
            .account = values.value("account", demoAccounts.first()),
            .partition = values.value("partition", "gpu"),
            .gpus = std::max(0, values.value("gres", values["gpus"]).section(u':', -1).toInt()),
            .nodeCount = std::max(1, values["nodes"].toInt()),
            .limit = parseSlurmDuration(values["time"]).value_or(15min).count(),
            .comment = values["comment"],
            .folder = values.value("chdir", demoHome),
            .log = values["output"],
            .after = values["dependency"].section(u':', 1, 1).toLongLong(),
            .cpus = values["cpus-per-task"].toInt(),
            .memory = parseSize(values["mem"], MiB).value_or(0) / MiB};
}

} // namespace cloister::demo
