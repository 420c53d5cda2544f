#pragma once

#include "demo/state/Settings.h"
#include "demo/state/ShellSession.h"
#include "model/Forms.h"

namespace cloister::demo {

inline constexpr int gpusPerNode = 4;
inline constexpr int cpusPerGpu = 32;
inline constexpr qint64 anHour = 3600;
// How long Slurm's controller still lists a job that has ended.
inline constexpr qint64 endedJobLife = 300;
// Other people's jobs come and go only on these beats, so it makes no difference when anyone looks.
inline constexpr qint64 tickLength = 10;
inline const QStringList demoAccounts{QStringLiteral("bddemo01"), QStringLiteral("bddemo02")};
inline const QString demoSlurmVersion = QStringLiteral("24.11.5");
inline const QString demoScratch = QStringLiteral("/nobackup/projects/bddemo01/ada");

struct SimNode
{
    QString name;
    QString gpuType;
    QStringList partitions;
    int memoryMib = 0;
    QString outage; // Why it takes no jobs
    bool down = false;

    QString gres() const { return QStringLiteral("gpu:%1:%2(S:0-1)").arg(gpuType).arg(gpusPerNode); }
};

struct SimPartition
{
    QString name;
    qint64 maxTime = 0;
};

// Times are by the simulation's clock.
struct SimJob
{
    qint64 id = 0;
    QString name;
    QString user = demoUser;
    QString account;
    QString partition;
    QString state = QStringLiteral("PENDING");
    QString reason;
    int gpus = 0; // On each node
    int nodeCount = 1;
    qint64 submitted = 0;
    qint64 notBefore = 0;
    qint64 started = 0;
    qint64 ended = 0;
    qint64 limit = 3600;
    qint64 runFor = 0;    // Zero to run until its script ends or it is stopped
    int load = 90;        // How busy it keeps its GPUs, in per cent
    qint64 busyUntil = 0; // Zero for as long as it runs
    QMap<QString, QList<int>> placement;
    QString comment;
    QString folder = demoHome;
    QString log;
    qint64 array = 0; // The array's ID, if this is one of its tasks
    int task = 0;
    int throttle = 0;
    QString dependency; // As sbatch takes it
    int cpus = 0;       // Zero for its GPUs' share
    qint64 memory = 0;  // In MiB on each node, likewise
    bool held = false;
    bool isInteractive = false;
    bool isStaged = false; // It belongs to the scenario, and goes with it
    bool lacksLog = false;
    bool ranOutOfMemory = false;
    int failureStatus = 1; // Its exit status, if it failed

    bool isRunning() const { return state == u"RUNNING"; }
    bool isWaiting() const { return state == u"PENDING"; }
    bool isActive() const { return isRunning() || isWaiting(); }
    QString shownId() const { return array > 0 ? QStringLiteral("%1_%2").arg(array).arg(task) : QString::number(id); }
    // Any of these selects it in a tool's --jobs.
    QStringList ids() const { return {shownId(), QString::number(id), QString::number(arrayOrOwnId())}; }
    qint64 arrayOrOwnId() const { return array > 0 ? array : id; }
    bool isListedAt(qint64 now) const { return isActive() || now - ended < endedJobLife; }
    // Empty until it has started.
    QString firstNode() const { return placement.isEmpty() ? QString() : placement.firstKey(); }
    qint64 elapsed(qint64 now) const
    {
        return started == 0 ? 0 : std::max<qint64>(0, ended > 0 ? ended - started : now - started);
    }
    int loadAt(qint64 now) const { return busyUntil == 0 || now < busyUntil ? load : 0; }
    int cpuCount() const { return nodeCount * (cpus > 0 ? cpus : std::max(1, gpus * cpusPerGpu)); }
    qint64 mibPerCpu() const; // An even share of its partition's nodes
    qint64 memoryMib() const { return memory > 0 ? memory * nodeCount : cpuCount() * mibPerCpu(); }
    qint64 plannedEnd() const { return started + (runFor > 0 ? std::min(runFor, limit) : limit); }
};

struct SimFile
{
    QString path;
    qint64 size = 0;
    qint64 count = 1;                // How many real files it stands for
    qint64 modified = 1'750'000'000; // By the real clock
    QString text;                    // Of most files only the size is kept
    bool isFolder = false;           // One that holds a file needs no entry

    bool hasText() const { return !isFolder && text.toUtf8().size() == size; }
};

struct SimBuild
{
    QString prefix;
    qint64 started = 0; // In milliseconds, by the real clock
    QStringList packages;
    QStringList lines;
    bool isCancelled = false;
    int lineTime = 300;

    qsizetype linesDone() const
    {
        return std::min<qsizetype>(lines.size(),
                                   (QDateTime::currentMSecsSinceEpoch() - started) / std::max(1, lineTime));
    }
};

QList<SimFile> startingFiles();
const QList<SimPartition> &simPartitions();

// A simulated site. It has a clock of its own, which may run faster than the real one.
struct Simulation
{
    qint64 now = 0;
    qint64 realNow = 0;
    qint64 origin = 0;     // When it began or was last reset
    qint64 anchor = 0;     // What its clock said at
    qint64 realAnchor = 0; // this real time
    SimSettings settings;
    quint32 draws = 0; // Of random numbers
    qint64 nextId = 4700;
    QList<SimJob> jobs;
    QMap<QString, BatchRun> runs; // By the job's number
    QList<Environment> environments;
    QMap<QString, QStringList> packages; // By environment
    QList<SimBuild> builds;
    QList<SimFile> files = startingFiles();
    bool isPod = false; // A lone IPU host, which has files and environments but no jobs

    QString arch() const { return isPod ? QStringLiteral("x86_64") : QStringLiteral("ppc64le"); }
    QList<SimNode> nodes() const;
    qint64 outagesBegan() const { return origin - 2 * anHour; }

    // Lets the clock go on from where it is, after a change of speed.
    void anchorClock();
    // Times are told so that the present is the real one. At speed the past recedes, and nothing is in the future.
    qint64 shownTime(qint64 time) const { return time == 0 ? 0 : time - now + realNow; }
    QString shownDate(qint64 time) const
    {
        return QDateTime::fromSecsSinceEpoch(shownTime(time)).toString(Qt::ISODate);
    }
    // What readings waver by: the same after each reset with the same seed.
    qint64 phase() const { return now - origin + 7919LL * (settings.seed - 1); }

    SimJob *find(qint64 id);
    // A job, a task, or all the tasks of an array.
    QList<SimJob *> findAll(const QString &id);
    Environment *findEnvironment(const QString &prefix);
};

} // namespace cloister::demo
