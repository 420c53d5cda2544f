#include "base/Text.h"
#include "demo/shell/Commands.h"
#include "demo/slurm/BackgroundJobs.h"
#include "demo/slurm/Scheduler.h"
#include "demo/state/Files.h"
#include "demo/tools/Tools.h"

namespace cloister::demo {

namespace {

Simulation freshSite(const Simulation &like)
{
    return like.isPod ? startingPod() : Simulation();
}

QString lastDownload()
{
    return demoHome + "/.cache/pip/http-v2/nvidia-cudnn.body"_L1;
}

// The caches are back as they were, and one more download has taken the rest.
void fillHome(Simulation &simulation)
{
    for (const SimFile &file : freshSite(simulation).files) {
        if (file.path.startsWith(demoHome + "/."_L1) && !fileAt(simulation, file.path)
            && usageUnder(simulation, demoHome).bytes + file.size <= homeQuota)
            simulation.files << file;
    }
    if (const Bytes left = homeQuota - usageUnder(simulation, demoHome).bytes; left > 0)
        simulation.files << SimFile{lastDownload(), left, 1, simulation.realNow};
}

// Submits a job as if that had been done a while ago, and plays it up to the present.
void stageJob(Simulation &simulation, const QString &name, const QString &line, qint64 age)
{
    Simulation past = simulation;
    past.jobs.removeIf([](const SimJob &job) { return !job.isRunning(); });
    past.now -= age;
    const QString script =
        u"#!/bin/bash\n#SBATCH --job-name=%1\n#SBATCH --gres=gpu:1\n#SBATCH --time=08:00:00\n\n%2\n"_s.arg(name, line);
    past.files = startingFiles();
    const qint64 id = submitJob(past,
                                {.name = name,
                                 .account = demoAccounts.first(),
                                 .partition = "gpu",
                                 .gpus = 1,
                                 .limit = 8 * anHour,
                                 .load = 0,
                                 .folder = demoScratch,
                                 .isStaged = true},
                                BatchRun{script, {.scope = {.folder = demoScratch}, .isBatch = true}});
    past.jobs = past.jobs.last(1);
    while (nextEvent(past) <= simulation.now) {
        past.now = nextEvent(past);
        runDueJobs(past);
    }
    simulation.nextId = past.nextId;
    simulation.jobs << past.jobs;
    simulation.runs.insert(QString::number(id), past.runs.value(QString::number(id)));
}

void applyScenario(Simulation &simulation, const QString &before)
{
    const QString scenario = simulation.settings.scenario;
    simulation.files.removeIf([](const SimFile &file) { return file.path == lastDownload(); });
    for (SimJob &job : simulation.jobs) {
        if (job.isStaged && job.isActive())
            endJob(simulation, job, "CANCELLED");
    }
    if (before == u"full-queue" || scenario == u"full-queue")
        replaceOthersJobs(simulation);
    if (scenario == u"full-home")
        fillHome(simulation);
    else if (scenario == u"idle-gpu")
        stageJob(simulation, "slow-train", "python train.py --device cpu --epochs 40", 25LL * 60);
    else if (scenario == u"out-of-memory")
        stageJob(simulation, "big-images", "python train.py", 2LL * 60);
    runDueJobs(simulation);
}

void startAfresh(Simulation &simulation)
{
    Simulation fresh = freshSite(simulation);
    fresh.now = fresh.realNow = fresh.origin = simulation.realNow;
    fresh.settings = simulation.settings;
    fresh.settings.scenario = normalScenario;
    if (!fresh.isPod)
        addStartingJobs(fresh);
    fresh.settings = simulation.settings;
    simulation = fresh;
}

} // namespace

Output demoCommand(Simulation &simulation, const Command &command)
{
    const QStringList scenarios = simulation.isPod ? QStringList{normalScenario, "full-home"}
                                                   : QStringList{normalScenario, "full-queue",   "full-home",
                                                                 "idle-gpu",     "drained-node", "out-of-memory"};
    const SimSettings before = simulation.settings;
    const SettingsChange change = changeSettings(simulation.settings, command.arguments, scenarios);
    if (change.resets)
        startAfresh(simulation);
    if (change.resets || simulation.settings.speed != before.speed)
        simulation.anchorClock();
    if (change.appliesScenario)
        applyScenario(simulation, change.resets ? normalScenario : before.scenario);
    return change.output;
}

} // namespace cloister::demo
