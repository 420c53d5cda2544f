#include "demo/slurm/Scheduler.h"

#include "base/Text.h"
#include "demo/slurm/Fields.h"
#include "demo/slurm/GeneratedLines.h"
#include "demo/state/Files.h"
#include "demo/state/JobLogs.h"

namespace cloister::demo {

namespace {

using Placement = QMap<QString, QList<int>>;

// In a full queue the user's job waits for its turn and then for room, but never for longer than a lesson can.
constexpr qint64 waitForTurn = 120;
constexpr qint64 waitForRoom = 60;

bool isQueueFull(const Simulation &simulation)
{
    return simulation.settings.scenario == u"full-queue";
}

std::optional<qint64> latestStart(const Simulation &simulation, const SimJob &job)
{
    if (!isQueueFull(simulation) || job.user != demoUser)
        return std::nullopt;
    return std::max(job.notBefore, (job.submitted > 0 ? job.submitted : simulation.now) + waitForTurn) + waitForRoom;
}

Placement findRoom(const Simulation &simulation, const SimJob &job)
{
    const QList<SimNode> nodes = simulation.nodes();
    const QHash<QString, QList<int>> used = gpusInUse(simulation);
    Placement placement;
    for (qsizetype step = 0; step < nodes.size(); ++step) {
        // Each job starts looking somewhere else, which scatters the free GPUs as on a real cluster.
        const SimNode &node = nodes[(qAbs(job.id) * 7 + step) % nodes.size()];
        // Strangers usually keep off the test nodes.
        const bool keptClear = job.user != demoUser && node.partitions.size() > 1 && !isQueueFull(simulation);
        const QList<int> taken = used.value(node.name);
        if (gpusPerNode - taken.size() < std::max(1, job.gpus) || !node.outage.isEmpty()
            || !node.partitions.contains(job.partition) || keptClear)
            continue;
        QList<int> free{0, 1, 2, 3};
        free.removeIf([&taken](int index) { return taken.contains(index); });
        placement.insert(node.name, free.mid(0, job.gpus));
        if (placement.size() == job.nodeCount)
            return placement;
    }
    return {};
}

// Why a job may not start even if there is room. Empty if it may.
QString obstacleTo(const Simulation &simulation, const SimJob &job)
{
    if (job.held)
        return "JobHeldUser";
    if (const auto dependency = dependencyState(simulation, job); dependency != DependencyState::Met)
        return dependency == DependencyState::NotYet ? u"Dependency"_s : u"DependencyNeverSatisfied"_s;
    const auto isRunningSibling = [&job](const SimJob &other) { return other.array == job.array && other.isRunning(); };
    if (job.throttle > 0 && std::ranges::count_if(simulation.jobs, isRunningSibling) >= job.throttle)
        return "JobArrayTaskLimit";
    return job.notBefore > simulation.now ? u"Priority"_s : QString();
}

// Other people's jobs finish early where this one would go.
void clearRoomFor(Simulation &simulation, const SimJob &job)
{
    Simulation alone = simulation;
    alone.jobs.removeIf([](const SimJob &other) { return other.user != demoUser; });
    const Placement wanted = findRoom(alone, job);
    for (SimJob &other : simulation.jobs) {
        if (other.user != demoUser && other.isRunning() && wanted.contains(other.firstNode()))
            endJob(simulation, other, "COMPLETED");
    }
}

void beginBatchJob(Simulation &simulation, SimJob &job)
{
    if (!runsScript(simulation, job))
        return;
    // Slurm gives up on a job whose log it cannot make.
    if (isUnder(logPath(job), demoHome) && !writeProblem(simulation, logPath(job), 1).isEmpty()) {
        job.lacksLog = true;
        completeJob(simulation, job, 1);
        return;
    }
    constexpr qint64 prologue = 3;
    BatchRun &run = simulation.runs[QString::number(job.id)];
    enterJob(run.session, job);
    pushScript(run.session, withPlainLines(run.script, job.task),
               u"/var/spool/slurmd/job%1/slurm_script"_s.arg(job.id));
    run.works = {Work{.started = simulation.now, .seconds = prologue}};
}

void tryToStart(Simulation &simulation, qsizetype position)
{
    SimJob job = simulation.jobs.at(position);
    job.reason = obstacleTo(simulation, job);
    if (job.reason.isEmpty()) {
        if (const auto latest = latestStart(simulation, job);
            latest && *latest <= simulation.now && !hasRoomFor(simulation, job))
            clearRoomFor(simulation, job);
        job.placement = findRoom(simulation, job);
        if (job.placement.isEmpty()) {
            job.reason = "Resources";
        } else {
            job.state = "RUNNING";
            job.started = simulation.now;
            beginBatchJob(simulation, job);
        }
    }
    simulation.jobs[position] = job;
}

} // namespace

Result<void> validateJob(const Simulation &simulation, const SimJob &job)
{
    const auto partition = std::ranges::find(simPartitions(), job.partition, &SimPartition::name);
    const auto size = std::ranges::count_if(
        simulation.nodes(), [&](const SimNode &node) { return node.partitions.contains(job.partition); });
    if (partition == simPartitions().end())
        return fail({.message = "Invalid partition name specified"});
    if (!demoAccounts.contains(job.account))
        return fail({.message = "Invalid account or account/partition combination specified"});
    if (job.limit > partition->maxTime)
        return fail({.message = "Requested time limit is invalid (missing or exceeds some limit)"});
    if (!hasValidDependency(simulation, job))
        return fail({.message = "Job dependency problem"});
    if (job.gpus > gpusPerNode || job.nodeCount > size || job.cpus > gpusPerNode * cpusPerGpu || job.memory > 520'000)
        return fail({.message = "Requested node configuration is not available"});
    return {};
}

qint64 submitJob(Simulation &simulation, SimJob job, const std::optional<BatchRun> &run)
{
    job.id = simulation.nextId++;
    job.submitted = simulation.now;
    if (const auto latest = latestStart(simulation, job))
        job.notBefore = *latest - waitForRoom;
    if (run)
        simulation.runs.insert(QString::number(job.id), *run);
    simulation.jobs << job;
    tryToStart(simulation, simulation.jobs.size() - 1);
    return job.id;
}

void enterJob(ShellSession &session, const SimJob &job)
{
    session.job = job.id;
    session.node = job.firstNode();
    session.scope.folder = job.folder;
    QMap<QString, QString> &variables = session.scope.variables;
    variables.insert({{"SLURM_JOB_ID", QString::number(job.id)},
                      {"SLURM_JOB_NAME", job.name},
                      {"SLURM_JOB_ACCOUNT", job.account},
                      {"SLURM_JOB_PARTITION", job.partition},
                      {"SLURM_JOB_NODELIST", compressedNodes(job.placement.keys())}});
    if (job.gpus > 0)
        variables.insert("CUDA_VISIBLE_DEVICES", u"0,1,2,3"_s.left(2 * job.gpus - 1));
    if (job.array > 0)
        variables.insert(
            {{"SLURM_ARRAY_JOB_ID", QString::number(job.array)}, {"SLURM_ARRAY_TASK_ID", QString::number(job.task)}});
}

void endJob(const Simulation &simulation, SimJob &job, const QString &state)
{
    job.ended = job.isRunning() ? std::min(simulation.now, job.plannedEnd()) : simulation.now;
    job.state = state;
    job.reason.clear();
}

void completeJob(const Simulation &simulation, SimJob &job, int status)
{
    job.failureStatus = status;
    const QString state = status == 0 ? u"COMPLETED"_s : u"FAILED"_s;
    endJob(simulation, job, job.ranOutOfMemory ? u"OUT_OF_MEMORY"_s : state);
}

void schedule(Simulation &simulation)
{
    const bool isTick = (simulation.now - simulation.origin) % tickLength == 0;
    const auto isDue = [isTick](const SimJob &job) { return isTick || job.user == demoUser; };
    for (SimJob &job : simulation.jobs) {
        if (job.isRunning() && job.plannedEnd() <= simulation.now && isDue(job))
            endJob(simulation, job, job.runFor > 0 && job.runFor <= job.limit ? u"COMPLETED"_s : u"TIMEOUT"_s);
    }
    for (qsizetype position = 0; position < simulation.jobs.size(); ++position) {
        if (const SimJob &job = simulation.jobs.at(position); job.isWaiting() && isDue(job))
            tryToStart(simulation, position);
    }
}

qint64 nextEvent(const Simulation &simulation)
{
    qint64 next = std::numeric_limits<qint64>::max();
    const auto consider = [&](qint64 time) { next = time > simulation.now ? std::min(next, time) : next; };
    for (const SimJob &job : simulation.jobs) {
        if (job.user != demoUser || !job.isActive())
            continue;
        if (job.isRunning()) {
            consider(job.plannedEnd());
            consider(nextBatchStep(simulation, job));
        } else {
            consider(job.notBefore);
            consider(latestStart(simulation, job).value_or(0));
        }
    }
    return next;
}

qint64 nextBatchStep(const Simulation &simulation, const SimJob &job)
{
    if (!runsScript(simulation, job))
        return 0;
    const QList<Work> works = simulation.runs.value(QString::number(job.id)).works;
    return works.isEmpty() ? 0 : works.last().end();
}

QHash<QString, QList<int>> gpusInUse(const Simulation &simulation)
{
    QHash<QString, QList<int>> used;
    for (const SimJob &job : simulation.jobs) {
        for (auto node = job.placement.cbegin(); node != job.placement.cend() && job.isRunning(); ++node)
            used[node.key()] << node.value();
    }
    return used;
}

bool hasRoomFor(const Simulation &simulation, const SimJob &job)
{
    return !findRoom(simulation, job).isEmpty();
}

// Ends the running jobs one by one, at their time limits, until this one fits.
qint64 estimatedStart(const Simulation &simulation, const SimJob &job)
{
    if (const auto latest = latestStart(simulation, job); latest && *latest >= simulation.now)
        return *latest;
    Simulation future = simulation;
    std::ranges::sort(future.jobs, {}, [](const SimJob &other) { return other.started + other.limit; });
    for (SimJob &other : future.jobs) {
        if (!other.isRunning())
            continue;
        if (hasRoomFor(future, job))
            break;
        future.now = other.started + other.limit;
        other.state = "COMPLETED";
    }
    return std::max(future.now, job.notBefore);
}

} // namespace cloister::demo
