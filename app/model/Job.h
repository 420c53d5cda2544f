#pragma once

#include "model/Node.h"

#include <QMap>
#include <QStringList>

namespace cloister {

// 4812, 70_4 (an array task), 70_[3-10%2] (waiting tasks) or 80+1 (part of a heterogeneous job).
// A job on another cluster than the login's own has that after an @, as in 4812@wice.
struct JobId
{
    qint64 number = 0;
    qint64 taskCount = 1;
    std::optional<int> firstTask;
    std::optional<int> lastTask;
    std::optional<int> throttle;
    std::optional<int> component;

    static std::optional<JobId> parse(QStringView text);
    // 3, 5 and 7 for 70_[3-7:2]. Look at `taskCount` first, since there may be millions.
    static QList<int> tasksIn(const QString &id);
    static QString onCluster(const QString &id, const QString &cluster)
    {
        return cluster.isEmpty() ? id : id + u'@' + cluster;
    }
    static QString localPartOf(const QString &id) { return id.left(id.indexOf(u'@')); }
    static QString clusterOf(const QString &id) { return id.contains(u'@') ? id.section(u'@', 1) : QString(); }
};

struct Job
{
    // Where a job is in its life, whatever its scheduler calls that.
    enum class Phase {
        Other, // Neither waiting, running nor over, such as suspended
        Waiting,
        Held,
        Running,
        Stopping,
        Stopped, // It keeps its place in the list, and can be started again
        // It has ended.
        Completed,
        Cancelled,
        // It has failed.
        Failed,
        TimedOut,
        OutOfMemory,
        NodeFailed,
        Preempted,
        MissedDeadline,
    };

    QString id;
    QString rawId; // The plain number that Slurm also knows an array task by
    qint64 taskCount = 1;
    QString name;
    QString user;
    QString account;
    QStringList partitions;
    QString qos;
    QString state; // The scheduler's word in lower case. It is for showing: decide by `phase`
    Phase phase = Phase::Other;
    QString reason;
    QStringList nodes;
    QString nodeList; // As Slurm abbreviates it
    std::optional<int> nodeCount;
    std::optional<int> cpus;
    std::optional<Bytes> memory;
    std::optional<int> gpus;
    QString gpuModel;
    QDateTime submitTime;
    QDateTime startTime; // An estimate while it waits
    QDateTime endTime;
    std::optional<Seconds> elapsed;
    std::optional<Seconds> timeLimit;
    std::optional<int> exitStatus;
    std::optional<int> exitSignal;
    QString comment;
    QString folder;
    // Measured by accounting, once its steps have ended.
    std::optional<std::chrono::milliseconds> cpuTime;
    std::optional<Bytes> peakMemory;
    int mostTasks = 1; // In any one step
    bool ranOutOfMemory = false;
    QMap<QString, qint64> taskStates; // Of an array that is folded into one
    Accelerator::Kind acceleratorKind = Accelerator::Kind::Gpu;
    std::optional<int> otherAccelerators; // How many IPUs or Gaudis. They are never counted in `gpus`
    bool isInteractive = false;           // It has no script, and ends with its terminal
    bool hasUnevenGpus = false;           // Its request does not say how many it holds on each node
    QMap<QString, int> gpusByNode;        // Only for such a job, once that is known

    // Of a job that went back in the queue. `elapsed` is that of its latest run.
    int restarts = 0;
    Seconds earlierRuns = 0s;

    // The comments by which Cloister knows its jobs again after a restart. An app's ID follows `appMark`.
    static constexpr QLatin1StringView appMark{"cloister-"};
    static constexpr QLatin1StringView keptShellMark{"cloister-shell"};

    // Sets the phase too, for the words that Cloister's JSON uses. Call it once `reason` is set.
    void setState(const QString &word);

    bool isRunning() const { return phase == Phase::Running; }
    bool isWaiting() const { return phase == Phase::Waiting || isHeld(); }
    bool isHeld() const { return phase == Phase::Held; }
    bool isStopped() const { return phase == Phase::Stopped; }
    bool isStoppedOrStopping() const { return isStopped() || phase == Phase::Stopping; }
    bool hasEnded() const { return phase >= Phase::Completed; }
    bool hasFailed() const { return phase >= Phase::Failed; }
    // The app that it was started for, if any.
    QString appId() const;
    bool isApp() const { return !appId().isEmpty(); }
    bool isKeptShell() const { return comment == keptShellMark; }
    // These two are also true of a folded array with any such task.
    bool hasWaitingTasks() const { return isWaiting() || taskStates.contains("pending") || hasHeldTasks(); }
    bool hasHeldTasks() const { return isHeld() || taskStates.contains("held"); }
    bool isFoldedArray() const { return !taskStates.isEmpty(); }
    QString localId() const { return JobId::localPartOf(id); }
    QString cluster() const { return JobId::clusterOf(id); }
    QString arrayId() const;
    QString taskText() const { return localId().section(u'_', 1); } // "4", or "[5-9]" for several
    std::optional<Seconds> elapsedInAll() const { return elapsed ? std::optional(*elapsed + earlierRuns) : elapsed; }
    bool isKnownAs(const QString &anyId) const { return id == anyId || localId() == anyId || rawId == anyId; }
    std::optional<Seconds> timeLeft() const;
    bool hasAccelerators() const { return gpus > 0 || acceleratorKind != Accelerator::Kind::Gpu; }
    std::optional<int> acceleratorCount() const
    {
        return acceleratorKind == Accelerator::Kind::Gpu ? gpus : otherAccelerators;
    }
    QString gpuText() const; // Of whichever kind it holds

    bool operator==(const Job &) const = default;
};

} // namespace cloister

// A long queue then grows in place, without each job being moved. Every member must be relocatable too.
Q_DECLARE_TYPEINFO(cloister::Job, Q_RELOCATABLE_TYPE);

namespace cloister {

// One job for each array, under the array's ID, that looks like its most telling task.
QList<Job> foldArrays(const QList<Job> &jobs);

enum class JobAction { Cancel, Hold, Release };

struct JobLogs
{
    QString folder;
    QString output;
    QString error; // Empty if errors go to the output
    bool isInteractive = false;
};

// How a job was asked for. What the scheduler has forgotten is empty.
struct JobOrigin
{
    QString command; // The one that submitted it
    QString script;
    QString logPattern;
    QStringList awaitedJobs;
    int restarts = 0;
};

// What a job is doing, or how it went, in words for people who do not know its scheduler.
struct Explanation
{
    QString brief;  // "others are ahead"
    QString advice; // What to do about it, as sentences
    bool needsAction = false;
};

} // namespace cloister
