#include "base/Text.h"
#include "demo/slurm/Tools.h"
#include "demo/tools/Tools.h"

#include <cmath>

namespace cloister::demo {

namespace {

Output identity(Simulation & /*simulation*/, const Command & /*command*/)
{
    return {u"@@ user\n%1\n@@ home\n%2\n@@ groups\n%1 %3\n@@ host\n%4\n@@ arch\nppc64le\n@@ nvidia-smi\n"
            "@@ scheduler slurm\nslurm %5\n"_s.arg(demoUser, demoHome, demoAccounts.join(u' '), demoLoginNode,
                                                   demoSlurmVersion)};
}

Output loadOf(const Simulation &simulation, const QString &node)
{
    const auto people = static_cast<int>(qHash(node, 0) % 7 + 2);
    QString text = u"@@ uptime\n%1 3.10 2.95 3/2210 91733\n@@ cpus\n160\n@@ who\n"_s.arg(
        people + std::sin(static_cast<double>(simulation.phase()) / 90), 0, 'f', 2);
    for (int person = 1; person <= people; ++person)
        text += u"user%1   pts/%2\n"_s.arg(person, 2, 10, QChar(u'0')).arg(person);
    return {node.startsWith("pod"_L1) ? text : text + vendorSections(gpusOf(simulation, node, nullptr))};
}

Output listModules(Simulation & /*simulation*/, const Command & /*command*/)
{
    return {u"/opt/modules:\n%1\n"_s.arg(siteModules().join(u'\n').replace("12.4.1"_L1, "12.4.1(default)"_L1))};
}

Output refuseApp(Simulation & /*simulation*/, const Command & /*command*/)
{
    return {.standardError = "The demo starts apps only in new jobs.", .exit = {.status = 1}};
}

Output onHost(Simulation &simulation, const Command &command)
{
    return command.arguments.contains(u"host-load") ? loadOf(simulation, command.arguments.value(0))
                                                    : refuseApp(simulation, command);
}

// For changes that nothing else in the demo would show.
Output succeed(Simulation & /*simulation*/, const Command & /*command*/)
{
    return {};
}

} // namespace

std::optional<Output> answer(Simulation &simulation, const Command &command)
{
    using Tool = Output (*)(Simulation &, const Command &);
    static const QHash<QString, Tool> tools{
        {"scontrol", scontrol},
        {"squeue", squeue},
        {"sinfo", sinfo},
        {"sacctmgr", sacctmgr},
        {"sbatch", submitJobScript},
        {"srun", tryShellJob},
        {"scancel", scancel},
        {"sacct", sacct},
        {"sshare", sshare},
        {"quota", quota},
        {"lfs", lfs},
        {"job-logs", jobLogs},
        {"batch-script", batchScript},
        {"log-piece", logPiece},
        {"search-log", searchLog},
        {"sample-log", sampleLog},
        {"ends-of-logs", endsOfLogs},
        {"read-file", readFile},
        {"check-job", checkJob},
        {"start-app", refuseApp},
        {"identity", identity},
        {"existing-folders", existingFolders},
        {"probe-storage", probeStorage},
        {"list-environments", listEnvironments},
        {"list-packages", listPackages},
        {"list-modules", listModules},
        {"solve-environment", solveEnvironment},
        {"start-build", startBuild},
        {"cancel-build", cancelBuild},
        {"delete-environment", deleteEnvironment},
        {"register-kernel", succeed},
        {"mkdir", succeed},
        {"export-project", succeed},
        {"list-files", listFiles},
        {"open-file", openFile},
        {"save-file", saveEditedFile},
        {"name-files", changeFiles},
        {"copy-files", changeFiles},
        {"count-files", changeFiles},
        {"delete-files", changeFiles},
        {"archive-files", changeFiles},
        {"set-access", changeFiles},
        {"course-files", courseFiles},
        {"check-lessons", succeed},
        {"measure-folder", measureFolder},
        {"clean-cache", changeCache},
        {"move-cache", changeCache},
        {"list-sdks", listSdks},
        {"enable-poplar", enablePoplar},
        {"probe-poplar", probePoplar},
        {"install-poplar", installPoplar},
        {"host-load", [](Simulation &site, const Command &) { return loadOf(site, demoLoginNode); }},
        {"on-host", onHost}};
    if (auto output = simulation.isPod ? answerPod(simulation, command) : answerCourse(simulation, command))
        return output;
    const Tool tool = tools.value(command.program);
    return tool ? std::optional(tool(simulation, command)) : std::nullopt;
}

QStringList siteModules()
{
    return {"cuda/11.5.1", "cuda/12.0.1", "cuda/12.4.1", "gcc/12.2", "llvm/11.0.0", "openmpi/4.0.5"};
}

SimDevices gpusOf(const Simulation &simulation, const QString &node, const SimJob *job)
{
    const QList<int> shared = node.startsWith("vis"_L1) ? QList{35, 35, 0, 0} : QList{12, 0, 0, 0};
    return {.node = node,
            .model = node.startsWith("infer"_L1) ? u"Tesla T4"_s : u"Tesla V100-SXM2-32GB"_s,
            .loads = job ? QList<int>(gpusPerNode, job->loadAt(simulation.now)) : shared,
            .time = simulation.phase(),
            .user = job ? job->user : u"user01"_s};
}

} // namespace cloister::demo
