#pragma once

#include "model/Forms.h"

#include <QMap>

namespace cloister::demo {

inline constexpr int gpusPerNode = 4;
inline constexpr int cpusPerGpu = 32;
inline const QString demoUser = QStringLiteral("ada");
inline const QString demoHome = QStringLiteral("/users/ada");
inline const QString demoLoginNode = QStringLiteral("login1");
inline const QStringList demoAccounts{QStringLiteral("bddemo01"), QStringLiteral("bddemo02")};

struct SimNode
{
    QString name;
    QString gpuType;
    QStringList partitions;
    int memoryMib = 0;
    QString outage; // Why it takes no jobs
    bool down = false;
};

struct SimPartition
{
    QString name;
    qint64 maxTime = 0;
};

// Times are seconds since the epoch.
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
    qint64 runFor = 0; // Zero to run until it is stopped
    int load = 90;     // How busy it keeps its GPUs, in per cent
    QMap<QString, QList<int>> placement;
    QString comment;
    QString folder = demoHome;
    QString log;
    qint64 array = 0; // The array's ID, if this is one of its tasks
    int task = 0;
    int throttle = 0;
    qint64 after = 0;  // A job that must succeed first
    int cpus = 0;      // Zero for its GPUs' share
    qint64 memory = 0; // In MiB on each node, likewise
    bool held = false;
    bool isInteractive = false;

    bool isRunning() const { return state == u"RUNNING"; }
    bool isWaiting() const { return state == u"PENDING"; }
    bool isActive() const { return isRunning() || isWaiting(); }
    QString shownId() const { return array > 0 ? QStringLiteral("%1_%2").arg(array).arg(task) : QString::number(id); }
    qint64 elapsed(qint64 now) const
    {
        return started == 0 ? 0 : std::max<qint64>(0, ended > 0 ? ended - started : now - started);
    }
    int cpuCount() const { return nodeCount * (cpus > 0 ? cpus : std::max(1, gpus * cpusPerGpu)); }
    qint64 memoryMib() const { return memory > 0 ? memory * nodeCount : cpuCount() * 4000LL; }
    qint64 plannedEnd() const { return started + (runFor > 0 ? std::min(runFor, limit) : limit); }
};

struct SimFile
{
    QString path;
    qint64 size = 0;
    qint64 count = 1; // How many real files it stands for
    qint64 modified = 1'795'000'000;
};

struct SimBuild
{
    QString prefix;
    qint64 started = 0; // In milliseconds
    QStringList packages;
    QStringList lines;
    bool isCancelled = false;

    qsizetype linesDone() const
    {
        return std::min<qsizetype>(lines.size(), (QDateTime::currentMSecsSinceEpoch() - started) / 300);
    }
};

QList<SimFile> startingFiles();
const QList<SimNode> &simNodes();
const QList<SimPartition> &simPartitions();

// A small scheduler with other people's jobs coming and going.
struct Simulation
{
    qint64 now = 0;
    qint64 nextId = 4700;
    QList<SimJob> jobs;
    QList<Environment> environments;
    QMap<QString, QStringList> packages; // By environment
    QList<SimBuild> builds;
    QList<SimFile> files = startingFiles();
    bool isPod = false; // A lone IPU host, which has files and environments but no jobs

    QString arch() const { return isPod ? QStringLiteral("x86_64") : QStringLiteral("ppc64le"); }

    // Also sets the scene, the first time and after a long absence.
    void advanceTo(qint64 time);

    // Refuses in Slurm's words.
    Result<void> validate(const SimJob &job) const;
    qint64 submit(SimJob job);
    void end(SimJob &job, const QString &state) const;

    SimJob *find(qint64 id);
    // A job, a task, or all the tasks of an array.
    QList<SimJob *> findAll(const QString &id);
    void schedule();
    QList<int> gpusInUse(const QString &node) const;
    qint64 estimatedStart(const SimJob &job) const;

private:
    void setScene();
    void inventPast();
    void tick();
    QString obstacle(const SimJob &job) const;
    bool place(SimJob &job) const;
    void admitStranger(const QString &partition, quint32 seed);
    int gpusWanted(const QString &partition) const;
};

} // namespace cloister::demo
