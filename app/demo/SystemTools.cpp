#include "demo/SystemTools.h"

#include "demo/CondaTools.h"
#include "demo/FileTools.h"
#include "demo/JobTools.h"
#include "demo/PodTools.h"
#include "demo/PoplarTools.h"
#include "demo/SlurmTools.h"
#include "model/Text.h"

#include <cmath>

namespace cloister::demo {

namespace {

struct SimArea
{
    QString path;
    QString device;
    QString type;
    qint64 totalKib = 0;
    qint64 usedKib = 0;
    QString quotas; // What probe-storage prints after df
};

const QList<SimArea> &simAreas()
{
    constexpr qint64 gib = GiB / KiB;
    const auto lfs = [](const QString &section, const QString &title, const QString &row) {
        return u"@@ lfs %1\nDisk quotas for %2:\n     Filesystem  kbytes   quota   limit   grace   files   quota   "
               "limit   grace\n      /nobackup %3\n"_s.arg(section, title, row);
    };
    static const QString mine = lfs("user", "usr ada (uid 4001)", "851443712 0 0 - 412733 0 0 -");
    static const QList<SimArea> areas{
        {demoHome, "nfs:/users", "nfs4", 5000 * gib, 3100 * gib,
         "@@ quota\nDisk quotas for user ada (uid 4001):\n     Filesystem  blocks   quota   limit   grace   files   "
         "quota   limit   grace\n     nfs:/users HOME_KIB 0 20971520 0 61204 0 0 0\n"},
        {"/projects/bddemo01", "nfs:/projects/bddemo01", "nfs4", 20 * gib, 6 * gib + 412'000},
        {"/nobackup/projects/bddemo01", "mds@o2ib:/nobackup", "lustre", 2'097'152 * gib, 1'310'000 * gib,
         mine + lfs("project", "prj 101 (pid 101)", "3650722201 10737418240 12884901888 - 1630450 2000000 2500000 -")},
        {"/nobackup", "mds@o2ib:/nobackup", "lustre", 2'097'152 * gib, 1'310'000 * gib, mine},
        {"/localdata", "/dev/md0", "xfs", 7000 * gib, 2210 * gib},
        {"/tmp", "/dev/nvme0n1p2", "xfs", 900 * gib, 71 * gib}};
    return areas;
}

Output identity(Simulation & /*simulation*/, const Command & /*command*/)
{
    return {u"@@ user\n%1\n@@ home\n%2\n@@ groups\n%1 %3\n@@ host\n%4\n@@ arch\nppc64le\n@@ nvidia-smi\n"
            "@@ slurm\nslurm 24.11.5\n"_s.arg(demoUser, demoHome, demoAccounts.join(u' '), demoLoginNode)};
}

Output existingFolders(Simulation & /*simulation*/, const Command &command)
{
    QString text;
    for (const SimArea &area : simAreas())
        text += command.arguments.contains(area.path) ? area.path + u'\n' : QString();
    return {text};
}

Output probeStorage(Simulation &simulation, const Command &command)
{
    const auto area = std::ranges::find(simAreas(), command.arguments.value(0), &SimArea::path);
    if (area == simAreas().end())
        return {.standardError = "df: No such file or directory\n", .exit = {.status = 1}};
    const auto figures = [](qint64 total, qint64 used) {
        return u"%1 %2 %3 %4%"_s.arg(total).arg(used).arg(total - used).arg(100 * used / total);
    };
    return {u"@@ df\nFilesystem Type 1024-blocks Used Available Capacity Mounted on\n%1 %2 %3 %4\n"
            "@@ inodes\nFilesystem Inodes IUsed IFree IUse% Mounted on\n%1 %5 %4\n%6"_s.arg(
                area->device, area->type, figures(area->totalKib, area->usedKib), area->path,
                figures(area->totalKib / 64, area->usedKib / 700),
                QString(area->quotas).replace("HOME_KIB"_L1, QString::number(bytesUnder(simulation, demoHome) / KiB)))};
}

Output loadOf(const QString &node, qint64 time)
{
    const auto people = static_cast<int>(qHash(node, 0) % 7 + 2);
    QString text = u"@@ uptime\n%1 3.10 2.95 3/2210 91733\n@@ cpus\n160\n@@ who\n"_s.arg(
        people + std::sin(static_cast<double>(time) / 90), 0, 'f', 2);
    for (int person = 1; person <= people; ++person)
        text += u"user%1   pts/%2\n"_s.arg(person, 2, 10, QChar(u'0')).arg(person);
    return {node.startsWith("pod"_L1) ? text : text + vendorSections(gpusOf(node, nullptr, time))};
}

Output listModules(Simulation & /*simulation*/, const Command & /*command*/)
{
    return {"/opt/modules:\ncuda/11.5.1\ncuda/12.0.1\ncuda/12.4.1(default)\ngcc/12.2\nllvm/11.0.0\nopenmpi/4.0.5\n"};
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
        {"sbatch", sbatch},
        {"scancel", scancel},
        {"sacct", sacct},
        {"sshare", sshare},
        {"job-logs", jobLogs},
        {"batch-script", batchScript},
        {"read-file", readFile},
        {"check-job", checkJob},
        {"find-notebook", findNotebook},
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
        {"export-project", succeed},
        {"mkdir", succeed},
        {"list-files", listFiles},
        {"measure-folder", measureFolder},
        {"clean-cache", changeCache},
        {"move-cache", changeCache},
        {"sftp-upload", upload},
        {"sftp-download", download},
        {"host-load", [](Simulation &now, const Command &) { return loadOf(demoLoginNode, now.now); }},
        {"on-host", [](Simulation &now, const Command &on) { return loadOf(on.arguments.value(0), now.now); }}};
    if (auto output = simulation.isPod ? answerPod(simulation, command) : std::nullopt)
        return output;
    const Tool tool = tools.value(command.program);
    return tool ? std::optional(tool(simulation, command)) : answerPoplar(simulation, command);
}

SimDevices gpusOf(const QString &node, const SimJob *job, qint64 time)
{
    const QList<int> shared = node.startsWith("vis"_L1) ? QList{35, 35, 0, 0} : QList{12, 0, 0, 0};
    return {.node = node,
            .model = node.startsWith("infer"_L1) ? u"Tesla T4"_s : u"Tesla V100-SXM2-32GB"_s,
            .loads = job ? QList<int>(gpusPerNode, job->load) : shared,
            .time = time,
            .user = job ? job->user : u"user01"_s};
}

} // namespace cloister::demo
