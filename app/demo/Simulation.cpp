#include "demo/Simulation.h"

#include "model/Text.h"

#include <QRandomGenerator>

namespace cloister::demo {

namespace {

constexpr qint64 tickLength = 10;
constexpr qint64 anHour = 3600;

// How many GPUs other people ask for in all, which leaves room for the user.
const QMap<QString, int> strangersDemand{{"gpu", 90}, {"infer", 7}};

} // namespace

const QList<SimNode> &simNodes()
{
    static const QList<SimNode> nodes = [] {
        QList<SimNode> list;
        for (int n = 1; n <= 32; ++n) {
            list << SimNode{u"gpu%1"_s.arg(n, 3, 10, QChar(u'0')), "v100",
                            n > 30 ? QStringList{"gpu", "test"} : QStringList{"gpu"}, 520'000};
        }
        for (int n = 1; n <= 4; ++n)
            list << SimNode{u"infer%1"_s.arg(n, 3, 10, QChar(u'0')), "t4", {"infer"}, 256'000};
        list[12].outage = "GPU 2 has memory errors; engineer booked";
        list[26].outage = "Not responding";
        list[26].down = true;
        return list;
    }();
    return nodes;
}

const QList<SimPartition> &simPartitions()
{
    static const QList<SimPartition> partitions{{"gpu", 48 * anHour}, {"test", anHour / 2}, {"infer", 48 * anHour}};
    return partitions;
}

void Simulation::advanceTo(qint64 time)
{
    if (isPod) {
        now = time;
        return;
    }
    // Nobody saw what other people did during a long absence, so only its last hour is played.
    const bool wasAway = time - now > 12 * anHour;
    now = std::max(now, time - anHour);
    if (wasAway) {
        now = time;
        tick();
        setScene();
    }
    for (qint64 next = (now / tickLength + 1) * tickLength; next <= time; next += tickLength) {
        now = next;
        tick();
    }
    now = std::max(now, time);
    schedule();
}

Result<void> Simulation::validate(const SimJob &job) const
{
    const auto partition = std::ranges::find(simPartitions(), job.partition, &SimPartition::name);
    const auto size =
        std::ranges::count_if(simNodes(), [&](const SimNode &node) { return node.partitions.contains(job.partition); });
    if (partition == simPartitions().end())
        return fail({.message = "Invalid partition name specified"});
    if (!demoAccounts.contains(job.account))
        return fail({.message = "Invalid account or account/partition combination specified"});
    if (job.limit > partition->maxTime)
        return fail({.message = "Requested time limit is invalid (missing or exceeds some limit)"});
    if (job.after > 0 && std::ranges::count(jobs, job.after, &SimJob::id) == 0)
        return fail({.message = "Job dependency problem"});
    if (job.gpus > gpusPerNode || job.nodeCount > size)
        return fail({.message = "Requested node configuration is not available"});
    return {};
}

qint64 Simulation::submit(SimJob job)
{
    job.id = nextId++;
    job.submitted = now;
    jobs << job;
    schedule();
    return job.id;
}

void Simulation::end(SimJob &job, const QString &state) const
{
    job.ended = job.isRunning() ? std::min(now, job.plannedEnd()) : now;
    job.state = state;
    job.reason.clear();
}

SimJob *Simulation::find(qint64 id)
{
    const auto found = std::ranges::find(jobs, id, &SimJob::id);
    return found != jobs.end() ? &*found : nullptr;
}

QList<SimJob *> Simulation::findAll(const QString &id)
{
    QList<SimJob *> found;
    for (SimJob &job : jobs) {
        if (job.shownId() == id || (job.array > 0 && QString::number(job.array) == id))
            found << &job;
    }
    return found;
}

QList<int> Simulation::gpusInUse(const QString &node) const
{
    QList<int> indices;
    for (const SimJob &job : jobs) {
        if (job.isRunning())
            indices << job.placement.value(node);
    }
    std::ranges::sort(indices);
    return indices;
}

// Ends the running jobs one by one, at their time limits, until this one fits.
qint64 Simulation::estimatedStart(const SimJob &job) const
{
    Simulation future = *this;
    std::ranges::sort(future.jobs, {}, [](const SimJob &other) { return other.started + other.limit; });
    SimJob trial = job;
    for (SimJob &other : future.jobs) {
        if (future.place(trial))
            break;
        if (other.isRunning()) {
            future.now = other.started + other.limit;
            other.state = "COMPLETED";
        }
    }
    return std::max(future.now, job.notBefore);
}

void Simulation::setScene()
{
    if (jobs.isEmpty() && environments.isEmpty()) {
        const QString root = "/nobackup/projects/bddemo01/ada/ppc64le";
        environments << Environment{
            root + "/envs/torch"_L1, "3.10.14", "ppc64le", 142, root + "/miniconda/etc/profile.d/conda.sh"_L1, true};
        inventPast();
    }
    if (std::ranges::none_of(jobs, [](const SimJob &job) { return job.user == demoUser && job.isActive(); })) {
        const SimJob mine{
            .account = demoAccounts.first(), .partition = "gpu", .folder = "/nobackup/projects/bddemo01/ada"};
        const auto add = [&](const QString &name, int gpus, qint64 limit, int load, qint64 age) {
            SimJob job = mine;
            std::tie(job.name, job.gpus, job.limit, job.load) = std::tie(name, gpus, limit, load);
            job.notBefore = age < 0 ? now - age : 0;
            job.runFor = limit * 9 / 10;
            submit(job);
            if (age > 0)
                jobs.last().submitted = jobs.last().started = now - age;
        };
        add("notes", 4, 8 * anHour, 0, 7700);
        add("train", 2, 6 * anHour, 91, 2400);
        add("sweep", 4, 4 * anHour, 85, -3 * anHour);
    }
    quint32 seed = 1;
    for (const auto &[partition, demand] : strangersDemand.asKeyValueRange()) {
        while (gpusWanted(partition) < demand) {
            admitStranger(partition, seed++);
            SimJob &job = jobs.last();
            if (job.isRunning())
                job.submitted = job.started = now - job.runFor * (seed % 10) / 10;
        }
    }
}

// One job for each way of ending, so that the history has something to teach.
void Simulation::inventPast()
{
    struct Past
    {
        QString name;
        QString state;
        int gpus;
        qint64 hours;
        qint64 minutesRun;
    };
    const QList<Past> past{{"baseline", "COMPLETED", 1, 8, 47}, {"big-batch", "OUT_OF_MEMORY", 1, 4, 12},
                           {"finetune", "TIMEOUT", 2, 2, 120},  {"evaluate", "FAILED", 1, 1, 3},
                           {"ablation", "NODE_FAIL", 4, 6, 95}, {"finetune", "COMPLETED", 2, 4, 188}};
    qint64 start = now - anHour * 20 * past.size();
    qint64 id = nextId - 600;
    for (const Past &job : past) {
        jobs << SimJob{.id = id += 83,
                       .name = job.name,
                       .account = demoAccounts[job.gpus == 4 ? 1 : 0],
                       .partition = "gpu",
                       .state = job.state,
                       .gpus = job.gpus,
                       .submitted = start - 300,
                       .started = start,
                       .ended = start + job.minutesRun * 60,
                       .limit = job.hours * anHour,
                       .placement = {{simNodes()[id % 12].name, {}}},
                       .folder = "/nobackup/projects/bddemo01/ada"};
        start += 20 * anHour;
    }
}

// Why a job may not start even if there is room. Empty if it may.
QString Simulation::obstacle(const SimJob &job) const
{
    if (job.held)
        return "JobHeldUser";
    int siblingsRunning = 0;
    for (const SimJob &other : jobs) {
        if (job.after > 0 && (other.id == job.after || other.array == job.after) && other.state != u"COMPLETED")
            return other.isActive() ? u"Dependency"_s : u"DependencyNeverSatisfied"_s;
        siblingsRunning += other.array == job.array && other.isRunning() ? 1 : 0;
    }
    if (job.throttle > 0 && siblingsRunning >= job.throttle)
        return "JobArrayTaskLimit";
    return job.notBefore > now ? u"Priority"_s : QString();
}

void Simulation::tick()
{
    schedule();
    jobs.removeIf([this](const SimJob &job) {
        return !job.isActive() && (job.user != demoUser || now - job.ended > anHour * 24 * 90);
    });
    for (const auto &[partition, demand] : strangersDemand.asKeyValueRange()) {
        if (gpusWanted(partition) < demand && nextId > Simulation().nextId)
            admitStranger(partition, static_cast<quint32>(now + partition.size()));
    }
}

void Simulation::schedule()
{
    for (SimJob &job : jobs) {
        if (job.isRunning() && job.plannedEnd() <= now)
            end(job, job.runFor > 0 && job.runFor <= job.limit ? u"COMPLETED"_s : u"TIMEOUT"_s);
    }
    for (SimJob &job : jobs) {
        if (!job.isWaiting())
            continue;
        job.reason = obstacle(job);
        if (!job.reason.isEmpty())
            continue;
        if (place(job)) {
            job.state = "RUNNING";
            job.started = now;
        } else {
            job.reason = "Resources";
        }
    }
}

bool Simulation::place(SimJob &job) const
{
    QMap<QString, QList<int>> placement;
    for (qsizetype step = 0; step < simNodes().size(); ++step) {
        // Each job starts looking somewhere else, which scatters the free GPUs as on a real cluster.
        const SimNode &node = simNodes()[(job.id * 7 + step) % simNodes().size()];
        // Strangers keep off the test nodes.
        const bool keptClear = job.user != demoUser && node.partitions.size() > 1;
        if (!node.outage.isEmpty() || !node.partitions.contains(job.partition) || keptClear)
            continue;
        QList<int> free{0, 1, 2, 3};
        free.removeIf([used = gpusInUse(node.name)](int index) { return used.contains(index); });
        if (free.size() >= std::max(1, job.gpus))
            placement.insert(node.name, free.first(job.gpus));
        if (placement.size() == job.nodeCount) {
            job.placement = placement;
            return true;
        }
    }
    return false;
}

void Simulation::admitStranger(const QString &partition, quint32 seed)
{
    static const QStringList names{"resnet", "md-run", "bert-ft", "cryoem", "lattice", "unet3d", "climate", "docking"};
    static const QList<int> sizes{1, 1, 2, 2, 4, 4, 4};
    QRandomGenerator random(seed);
    const int person = random.bounded(1, 15);
    const qint64 runFor = random.bounded(600, 9000);
    submit({.name = names[random.bounded(int(names.size()))],
            .user = u"user%1"_s.arg(person, 2, 10, QChar(u'0')),
            .account = u"bdlab%1"_s.arg(person % 5 + 1, 2, 10, QChar(u'0')),
            .partition = partition,
            .gpus = partition == u"gpu" ? sizes[random.bounded(int(sizes.size()))] : 1,
            .notBefore = random.bounded(8) == 0 ? now + random.bounded(600, 3000) : 0,
            .limit = (runFor / anHour + 1) * anHour,
            .runFor = runFor,
            .load = random.bounded(55, 99)});
}

int Simulation::gpusWanted(const QString &partition) const
{
    int gpus = 0;
    for (const SimJob &job : jobs)
        gpus += job.user != demoUser && job.partition == partition && job.isRunning() ? job.gpus : 0;
    return gpus;
}

} // namespace cloister::demo
