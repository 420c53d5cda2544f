#include "demo/JobTools.h"

#include "demo/Words.h"
#include "model/Job.h"
#include "model/Text.h"

#include <QDir>
#include <QRegularExpression>

namespace cloister::demo {

namespace {

constexpr auto exampleScript =
    "#!/bin/bash\n#SBATCH --job-name=resnet\n#SBATCH --partition=gpu\n#SBATCH --gres=gpu:2\n#SBATCH --time=02:00:00\n#SBATCH --requeue\n\nmodule load cuda/12.4.1\npython train.py --epochs 90\n"_L1;

QString accountingRow(const QHash<QString, QString> &fields, const Options &options)
{
    QString row;
    for (const QString &column : options.values["output"].split(u','))
        row += fields.value(column) + options.values.value("delimiter", "|");
    return row + u'\n';
}

QString lastWords(const SimJob &job)
{
    const QString cancelled = u"slurmstepd: error: *** JOB %1 ON %2 CANCELLED%3 ***\n"_s.arg(
        QString::number(job.id), job.placement.keys().value(0));
    const QHash<QString, QString> words{
        {"COMPLETED", "Saved model.pt\n"},
        {"CANCELLED", cancelled.arg(""_L1)},
        {"TIMEOUT", cancelled.arg(" DUE TO TIME LIMIT"_L1)},
        {"NODE_FAIL", cancelled.arg(" DUE TO NODE FAILURE"_L1)},
        {"OUT_OF_MEMORY",
         u"slurmstepd: error: Detected 1 oom_kill event in StepId=%1.batch. Some of the step tasks have been OOM Killed.\n"_s
             .arg(job.id)},
        {"FAILED", "Traceback (most recent call last):\n  File \"train.py\", line 88, in <module>\nFileNotFoundError: "
                   "[Errno 2] No such file or directory: 'data/val.npz'\n"}};
    return job.isActive() ? QString() : u'\n' + words.value(job.state);
}

} // namespace

QHash<QString, QString> jobFields(const Simulation &simulation, const SimJob &job)
{
    const int cpus = job.cpuCount();
    QString tres = u"cpu=%1,mem=%2M,node=%3"_s.arg(cpus).arg(job.memoryMib()).arg(job.nodeCount);
    if (job.gpus > 0)
        tres += u",gres/gpu=%1"_s.arg(job.gpus * job.nodeCount);
    const bool hasEstimate = job.isWaiting() && !job.held && job.after == 0;
    const qint64 elapsed = job.elapsed(simulation.now);
    const int exitStatus = job.state == u"FAILED" ? 1 : 0;
    return {{"JobID", QString::number(job.id)},
            {"JobArrayID", job.shownId()},
            {"UserName", job.user},
            {"User", job.user},
            {"Account", job.account},
            {"Partition", job.partition},
            {"QOS", "normal"},
            {"State", job.state},
            {"NumNodes", QString::number(job.nodeCount)},
            {"NumCPUs", QString::number(cpus)},
            {"tres-alloc", tres},
            {"ReqTRES", tres},
            {"SubmitTime", QString::number(job.submitted)},
            {"Submit", QString::number(job.submitted)},
            {"StartTime", QString::number(hasEstimate ? simulation.estimatedStart(job) : job.started)},
            {"Start", QString::number(job.started)},
            {"End", QString::number(job.ended)},
            {"TimeUsed", formatSlurmDuration(Seconds(elapsed))},
            {"ElapsedRaw", QString::number(elapsed)},
            {"TimeLimit", formatSlurmDuration(Seconds(job.limit))},
            {"TimelimitRaw", QString::number(job.limit / 60)},
            {"NodeList", job.placement.keys().join(u',')},
            {"Reason", job.reason.isEmpty() ? u"None"_s : job.reason},
            {"Name", job.name},
            {"JobName", job.name},
            {"Comment", job.comment},
            {"WorkDir", job.folder},
            {"exit_code", QString::number(exitStatus << 8)},
            {"ExitCode", u"%1:0"_s.arg(exitStatus)}};
}

Output sacct(Simulation &simulation, const Command &command)
{
    const Options options = Options::parse(command.arguments.mid(command.arguments.indexOf(u"--noconvert")));
    const qint64 since = simulation.now - options.values["start"].mid(4).chopped(4).toLongLong() * 24 * 3600;
    QString text;
    for (const SimJob &job : std::as_const(simulation.jobs)) {
        if (job.user != demoUser || (!job.isActive() && job.ended < since))
            continue;
        QHash<QString, QString> fields = jobFields(simulation, job);
        fields.insert({{"JobIDRaw", fields["JobID"]}, {"JobID", job.shownId()}});
        text += accountingRow(fields, options);
        if (job.isActive() || job.started == 0)
            continue;
        const qint64 usedPercent = job.state == u"OUT_OF_MEMORY" ? 99 : 12 + job.id % 5 * 9;
        fields.insert(
            {{"JobID", job.shownId() + ".batch"_L1},
             {"JobName", "batch"},
             {"TotalCPU", formatSlurmDuration(Seconds(job.elapsed(simulation.now) * job.cpuCount() * job.load / 250))},
             {"TRESUsageInTot", u"mem=%1"_s.arg(job.memoryMib() * MiB * usedPercent / 100)}});
        text += accountingRow(fields, options);
    }
    return {text};
}

Output sshare(Simulation & /*simulation*/, const Command & /*command*/)
{
    return {u"%1|0.342105|\n%2|0.868421|\n"_s.arg(demoAccounts.first(), demoAccounts.last())};
}

Output jobLogs(Simulation &simulation, const Command &command)
{
    const QList<SimJob *> jobs = simulation.findAll(command.arguments.value(0));
    if (jobs.isEmpty() || jobs.first()->isInteractive)
        return {"@@ interactive\n"};
    return {u"@@ folder\n%1\n@@ output\n%2\n"_s.arg(jobs.first()->folder, logPath(*jobs.first()))};
}

Output batchScript(Simulation &simulation, const Command &command)
{
    const SimJob *job = simulation.find(command.arguments.value(0).toLongLong());
    return {job && !job->isInteractive ? u"submitted by: sbatch train.sh\n#!/bin/bash\npython train.py\n"_s
                                       : u"submitted by: srun\n"_s};
}

Output readFile(Simulation & /*simulation*/, const Command &command)
{
    const QHash<QString, QString> texts{
        {demoHome + "/train.sh"_L1, exampleScript},
        {demoHome + "/environment.yml"_L1,
         "name: thesis\ndependencies:\n  - python=3.10\n  - numpy>=1.20\n  - pip:\n      - tqdm\n"}};
    if (!texts.contains(command.arguments.value(0)))
        return {.standardError = "The demo can read only ~/train.sh and ~/environment.yml.\n", .exit = {.status = 1}};
    return {QString::fromLatin1(texts[command.arguments.value(0)].toUtf8().toBase64())};
}

Output checkJob(Simulation &simulation, const Command &command)
{
    enum Argument { Mode, Folder, LogFolder, Prefix, Image, Needed };
    const auto argument = [&command](Argument which) { return command.arguments.value(which); };
    const auto isWritable = [](const QString &path) {
        return path.isEmpty()
               || path.contains(QRegularExpression("^(/users/ada|/tmp|(/nobackup)?/projects/bddemo0[12])(/|$)"));
    };
    const auto environment = std::ranges::find(simulation.environments, argument(Prefix), &Environment::prefix);
    const bool isKnown = environment != simulation.environments.end();
    QString text = u"@@ clock\n%1\n"_s.arg(simulation.now);
    if (!isWritable(argument(Folder)))
        text += "@@ folder\n"_L1;
    if (!isWritable(argument(LogFolder)))
        text += "@@ log\n"_L1;
    if (!argument(Prefix).isEmpty() && !isKnown)
        text += "@@ env\n"_L1;
    if (!argument(Needed).isEmpty() && !(isKnown && environment->hasJupyter))
        text += "@@ program\n"_L1;
    return {text};
}

Output findNotebook(Simulation &simulation, const Command &command)
{
    const SimJob *job = simulation.find(command.arguments.value(0).toLongLong());
    if (!job || !job->isRunning())
        return {.exit = {.status = 1}};
    return {uR"({"hostname": "%1", "port": %2, "base_url": "/", "token": "simulated"})"_s.arg(job->placement.firstKey())
                .arg(20000 + job->id % 10000)};
}

QString logPath(const SimJob &job)
{
    return QDir(job.folder)
        .filePath(job.log.isEmpty() ? u"slurm-%1.out"_s.arg(job.shownId())
                                    : QString(job.log)
                                          .replace("%j"_L1, QString::number(job.id))
                                          .replace("%A"_L1, QString::number(job.array))
                                          .replace("%a"_L1, QString::number(job.task))
                                          .replace("%x"_L1, job.name)
                                          .replace("%u"_L1, job.user));
}

QString logText(const SimJob &job, qint64 now)
{
    if (job.started == 0)
        return {};
    if (job.comment == Job::notebookMark)
        return u"[I ServerApp] Jupyter Server (simulated) is running on %1\n"_s.arg(job.placement.keys().value(0));
    constexpr qint64 stepLength = 3;
    constexpr qint64 stepsInEpoch = 20;
    const qint64 steps = job.elapsed(now) / stepLength;
    QString text = u"Simulated run of %1 on %2\n"_s.arg(job.name, job.placement.keys().join(u','));
    for (qint64 step = 1; step <= steps && job.load > 0; ++step) {
        const qint64 done = (step - 1) % stepsInEpoch + 1;
        text += u"\rEpoch %1 [%2] %3%  loss %4"_s.arg((step - 1) / stepsInEpoch + 1, 3)
                    .arg(QString(done, u'#'), -int(stepsInEpoch))
                    .arg(100 * done / stepsInEpoch, 3)
                    .arg(2.3 / std::sqrt(1 + double(step) / 9), 0, 'f', 4);
        if (done == stepsInEpoch)
            text += u'\n';
    }
    return text + lastWords(job);
}

} // namespace cloister::demo
