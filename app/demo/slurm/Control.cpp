#include "base/Text.h"
#include "demo/common/ToolErrors.h"
#include "demo/slurm/Fields.h"
#include "demo/slurm/Scheduler.h"
#include "demo/slurm/Tools.h"
#include "demo/state/JobLogs.h"
#include "model/HostList.h"

namespace cloister::demo {

namespace {

QString controlState(const SimNode &node, qsizetype used)
{
    if (node.down)
        return "DOWN+NOT_RESPONDING";
    const QString busy = used == gpusPerNode ? u"ALLOCATED"_s : u"MIXED"_s;
    return (used == 0 ? u"IDLE"_s : busy) + (node.outage.isEmpty() ? ""_L1 : "+DRAIN"_L1);
}

Records nodeRecords(const Simulation &simulation, const Command &command)
{
    const QHash<QString, QList<int>> allUsed = gpusInUse(simulation);
    Records records;
    for (const SimNode &node : simulation.nodes()) {
        QList<int> used = allUsed.value(node.name);
        std::ranges::sort(used);
        QStringList lines{u"NodeName=%1 Arch=ppc64le CoresPerSocket=16"_s.arg(node.name),
                          u"CPUAlloc=%1 CPUEfctv=128 CPUTot=128"_s.arg(used.size() * cpusPerGpu),
                          "Gres="_L1 + node.gres(),
                          u"GresUsed=gpu:%1:%2(IDX:%3)"_s.arg(node.gpuType, QString::number(used.size()),
                                                              used.isEmpty() ? u"N/A"_s : joinIndexList(used)),
                          "Version="_L1 + demoSlurmVersion,
                          u"RealMemory=%1 AllocMem=%2"_s.arg(node.memoryMib).arg(used.size() * node.memoryMib / 4),
                          u"State=%1 ThreadsPerCore=4"_s.arg(controlState(node, used.size())),
                          "Partitions="_L1 + node.partitions.join(u',')};
        if (!node.outage.isEmpty())
            lines << u"Reason=%1 [root@%2]"_s.arg(node.outage,
                                                  slurmTime(simulation, simulation.outagesBegan(), command));
        records.append({node.name, lines});
    }
    return records;
}

Records partitionRecords(const Simulation &simulation)
{
    Records records;
    for (const SimPartition &partition : simPartitions()) {
        QStringList nodes;
        for (const SimNode &node : simulation.nodes()) {
            if (node.partitions.contains(partition.name))
                nodes << node.name;
        }
        records.append({partition.name,
                        {"PartitionName="_L1 + partition.name, "AllowGroups=ALL AllowAccounts=ALL",
                         u"Default=%1 QoS=N/A"_s.arg(partition.name == u"gpu" ? "YES"_L1 : "NO"_L1),
                         "DefaultTime=00:15:00 Hidden=NO",
                         "MaxNodes=UNLIMITED MaxTime="_L1 + formatWallTime(Seconds(partition.maxTime)),
                         "Nodes="_L1 + compressedNodes(nodes), u"State=UP TotalNodes=%1"_s.arg(nodes.size())}});
    }
    return records;
}

Records jobRecords(const Simulation &simulation, const Command &command)
{
    Records records;
    for (const SimJob &job : simulation.jobs) {
        if (!job.isListedAt(simulation.now))
            continue;
        const Fields is = jobFields(simulation, job, command);
        QStringList lines{
            u"JobId=%1 JobName=%2"_s.arg(is["jobid"], job.name),
            u"UserId=%1 Account=%2 QOS=normal"_s.arg(job.user, job.account),
            u"JobState=%1 Reason=%2 Dependency=%3"_s.arg(job.state, is["reason"], is["dependency"]),
            u"Restarts=0 BatchFlag=%1 ExitCode=%2"_s.arg(job.isInteractive ? "0"_L1 : "1"_L1, is["exitcode"]),
            u"RunTime=%1 TimeLimit=%2"_s.arg(is["elapsed"], formatWallTime(Seconds(job.limit))),
            "SubmitTime="_L1 + is["submit"],
            u"StartTime=%1 EndTime=%2"_s.arg(is["starttime"], is["endtime"]),
            "Partition="_L1 + job.partition,
            "NodeList="_L1 + is["nodelist"],
            u"NumNodes=%1 NumCPUs=%2"_s.arg(is["numnodes"], is["numcpus"]),
            "ReqTRES="_L1 + is["reqtres"],
            "TresPerNode="_L1 + is["tres-per-node"]};
        if (job.user == demoUser)
            lines << "WorkDir="_L1 + job.folder;
        if (job.user == demoUser && !job.isInteractive)
            lines << "StdOut="_L1 + logPath(job);
        records.append({job.shownId(), lines});
    }
    return records;
}

Output showRecords(const Simulation &simulation, const Options &options, const Command &command)
{
    const QString kind = options.rest.value(1).section(u'=', 0, 0).toLower();
    const QString wanted = options.rest.value(2, options.rest.value(1).section(u'=', 1));
    Records records;
    Output missing = toolError("slurm_load_jobs error", "Invalid job id specified");
    if (kind.startsWith("node"_L1)) {
        records = nodeRecords(simulation, command);
        missing = {u"Node %1 not found\n"_s.arg(wanted), {}, {.status = 1}};
    } else if (kind.startsWith("part"_L1)) {
        records = partitionRecords(simulation);
        missing = {u"Partition %1 not found\n"_s.arg(wanted), {}, {.status = 1}};
    } else if (kind.startsWith("job"_L1)) {
        records = jobRecords(simulation, command);
    } else if (kind.startsWith("res"_L1)) {
        records = reservationRecords(simulation, command);
        missing = {u"Reservation %1 not found\n"_s.arg(wanted), {}, {.status = 1}};
    } else {
        return slurmError("scontrol", "the demo can show only a job, a node, a partition or a reservation");
    }
    QString text;
    for (const auto &[name, lines] : std::as_const(records)) {
        if (wanted.isEmpty() || name == wanted || name.startsWith(wanted + u'_'))
            text += options.has("oneliner") ? lines.join(u' ') + u'\n' : lines.join("\n   "_L1) + "\n\n"_L1;
    }
    return text.isEmpty() ? missing : Output{text};
}

// `refusal` has a place for the ID and one for the reason.
Output changeJobs(Simulation &simulation, const QStringList &ids, const QString &refusal,
                  const std::function<void(SimJob &)> &change)
{
    Output output;
    for (const QString &id : ids.join(u',').split(u',', Qt::SkipEmptyParts)) {
        const QList<SimJob *> jobs = simulation.findAll(id);
        if (jobs.isEmpty() || jobs.first()->user != demoUser) {
            output.standardError +=
                refusal.arg(id, jobs.isEmpty() ? "Invalid job id specified"_L1 : "Access/permission denied"_L1);
            output.exit.status = 1;
            continue;
        }
        for (SimJob *job : jobs) {
            if (job->isActive())
                change(*job);
        }
    }
    return output;
}

} // namespace

Output scontrol(Simulation &simulation, const Command &command)
{
    const Options options = Options::parse("scontrol", command.arguments, "a|all d|details o|oneliner");
    if (options.answer)
        return *options.answer;
    const QString verb = options.rest.value(0);
    if (verb == u"show")
        return showRecords(simulation, options, command);
    if ((verb != u"hold" && verb != u"release") || options.rest.size() < 2)
        return slurmError("scontrol", "the demo knows only: show job|node|partition [NAME], hold ID, release ID");
    return changeJobs(simulation, options.rest.mid(1), "%2 for job %1\n", [&verb](SimJob &job) {
        job.held = verb == u"hold" && job.isWaiting();
        job.reason = job.held ? u"JobHeldUser"_s : QString();
    });
}

Output scancel(Simulation &simulation, const Command &command)
{
    const Options options =
        Options::parse("scancel", command.arguments, "me u|user= n|jobname|name= p|partition= A|account= t|state=");
    if (options.answer)
        return *options.answer;
    if (options.rest.isEmpty() && options.values.isEmpty())
        return slurmError("scancel", "No job identification provided");
    QStringList ids = options.rest;
    for (const SimJob &job : std::as_const(simulation.jobs)) {
        if (options.rest.isEmpty() && job.isActive() && job.user == options.values.value("user", demoUser))
            ids << job.shownId();
    }
    return changeJobs(simulation, ids, "scancel: error: Kill job error on job id %1: %2\n", [&](SimJob &job) {
        if (options.admits("name", {job.name}) && options.admits("partition", {job.partition})
            && options.admits("account", {job.account})
            && options.admits("state", {job.state, job.isRunning() ? u"R"_s : u"PD"_s}))
            endJob(simulation, job, "CANCELLED");
    });
}

} // namespace cloister::demo
