#pragma once

#include "model/Accounting.h"
#include "model/ClassFacts.h"
#include "model/Forms.h"
#include "model/IpuPod.h"
#include "model/Partition.h"
#include "model/ProjectUse.h"
#include "remote/Connection.h"

#include <QVersionNumber>

namespace cloister {

class WorkbenchApi;

// What a scheduler can do. Code outside its folder asks this, and never which scheduler it is.
struct Capabilities
{
    bool hasJobs = false;      // Otherwise programs run on the connected host itself
    bool takesScripts = false; // Jobs are made from a JobForm, with partitions and accounts
    bool hasReservations = false;
    bool usesHost = true;        // Work uses the connected host's files, tools and devices
    bool keepsEndedJobs = false; // They stay in the list of jobs, so there is no history to ask
};

// How many requests each fetch makes, as a scheduler that must be spared counts them.
struct PollCosts
{
    int nodes = 0;
    int partitions = 0;
    int myJobs = 0;
    int allJobs = 0;
    int fairShares = 0;
    int reservations = 0;
    int classJobs = 0;
};

// Why something is being fetched.
enum class Occasion {
    Once,    // The question will not come again
    Renewal, // It is polled, and this time someone has a reason to want it afresh
    Routine,
};

// The login that a scheduler works through. All of it outlives the scheduler.
struct SchedulerLogin
{
    Connection &connection;
    const Site &site;
    const Identity &identity;
    // The connected host's own readings, shared with whoever else is asking for them.
    std::function<Async<std::pair<HostLoad, IpuPod>>(QObject *context)> readHost;
};

struct Submission
{
    QString jobId; // Empty if the reply was lost, so that the job may or may not be in the queue
    // Whether a job came of this submission. Nothing if that cannot be told.
    std::function<Task<std::optional<bool>>(const Job &, QObject *context)> made;
    QString remarks; // What the scheduler or the site said on taking it
};

// The commands that stream a job's accelerator readings.
struct JobMonitors
{
    QList<Command> commands;
    int nodeCount = 0;                    // Of all the commands together
    QHash<QString, QList<int>> allocated; // The job's devices by node, where no variable names them
    QString node;                         // Where the readings are from, if their own host name is not that
    QString advice;                       // For when a command fails
};

// What runs a site's work. Unless a scheduler overrides them, its lists are empty and its actions fail.
class Scheduler : public QObject
{
    Q_OBJECT

public:
    explicit Scheduler(SchedulerLogin login);

    virtual Capabilities capabilities() const = 0;
    virtual QString name() const { return {}; }
    // False if its tools were not found on the host.
    virtual bool isInstalled() const { return true; }
    virtual QVersionNumber version() const { return {}; }
    virtual QStringList requiredTools() const { return {}; }
    virtual PollCosts pollCosts() const { return {}; }
    // Known once the partitions have been fetched.
    virtual ArrayLimits arrayLimits() const { return {}; }
    // Null unless it runs workbenches.
    virtual WorkbenchApi *workbenchApi() { return nullptr; }

    // Called after each login to the host.
    virtual Async<void> logIn(QObject *context);
    // The site with whatever logging in has decided, so that it leads to the same place again.
    virtual Site siteAsReached() const { return site(); }
    virtual QString loginText() const; // "ada@login1"
    // The same for two logins to one cluster, though other clusters may share it.
    virtual QString clusterKey() const;
    // The name that the cluster gives itself, by which a site file may be found.
    virtual Async<QString> fetchClusterName(QObject *context) { return answerSoon<QString>(context); }

    // Nodes
    virtual Async<QList<Node>> fetchNodes(QObject *context) = 0;
    virtual Async<QList<Partition>> fetchPartitions(QObject *context) { return answerSoon<QList<Partition>>(context); }
    // With the gaps filled from the site file, then the nodes that only the site file knows.
    QList<Node> withSiteNodes(const QList<Node> &found) const;
    // What the user was not permitted to see, in the last answers about nodes and about their jobs.
    virtual std::optional<Failure> nodesGap() const { return {}; }
    virtual std::optional<Failure> jobsGap() const { return {}; }

    // Jobs. `eachTask` forbids merging an array's tasks.
    virtual Async<QList<Job>> fetchMyJobs(Occasion /*occasion*/, QObject *context)
    {
        return answerSoon<QList<Job>>(context);
    }
    virtual Async<QList<Job>> fetchAllJobs(bool /*eachTask*/, QObject *context)
    {
        return answerSoon<QList<Job>>(context);
    }
    // The user's jobs, with those that ended in the last few minutes.
    virtual Async<QList<Job>> fetchRecentJobs(QObject *context) { return answerSoon<QList<Job>>(context); }
    virtual Async<QList<Job>> fetchHistory(int /*days*/, QObject *context) { return answerSoon<QList<Job>>(context); }

    // The tasks of those arrays that have ended, and so have left the queue.
    // NOLINTNEXTLINE(performance-unnecessary-value-param): what overrides it is a coroutine
    virtual Async<QList<Job>> fetchEndedTasks(QStringList /*arrayIds*/, QObject *context)
    {
        return answerSoon<QList<Job>>(context);
    }
    // Whether the job would be accepted, and its likely start if it began no sooner than `delay`. Changes nothing.
    virtual Async<QDateTime> check(const JobPlan &plan, Seconds delay, QObject *context);
    // `now` is by the cluster's clock.
    virtual Async<Submission> submit(JobPlan plan, QDateTime now, QObject *context);
    // Cancels, holds or releases. These are queries, so that their commands can be shown first.
    virtual Result<QList<Query<void>>> controlQueries(JobAction action, const QStringList &jobIds) const;
    // A new shell in a running job, or with `attach` the one that a detachable job keeps.
    // `setUp` is from the job's plan, if that is known.
    virtual Command enterCommand(const Job & /*job*/, bool /*attach*/, const QString & /*setUp*/) const { return {}; }
    // Says in a sentence what the limit is that keeps a job waiting. Nothing if it waits for another reason.
    virtual std::optional<Query<QString>> limitQuery(const Job & /*job*/, const Partition & /*partition*/) const
    {
        return std::nullopt;
    }
    // NAME=VALUE for each variable that sends the jobs typed in a shell there. Either may be empty.
    virtual QStringList defaultsForShell(const QString & /*account*/, const QString & /*reservation*/) const
    {
        return {};
    }
    // Runs a command beside a running job's own work, on its first node and with its devices.
    virtual Async<Command> inJob(Job job, Command command, QObject *context);
    // Fails if the scheduler itself keeps the user from reaching their jobs' ports.
    virtual Async<void> checkForwarding(QObject *context) { return answerSoon<void>(context); }
    virtual Async<JobMonitors> findMonitors(Job job, IpuRules ipu, QObject *context);
    // As full paths. `askedFor` is the log that the job's form named, if that is known.
    virtual Async<JobLogs> findLogs(Job job, QString askedFor, QObject *context);
    // Where a task's output goes, by its array's pattern and without asking.
    virtual QString logOfTask(const Job & /*task*/, const QString & /*pattern*/) const { return {}; }
    // `submitted` is the script as Cloister kept it, if it did.
    virtual Task<JobOrigin> fetchOrigin(Job job, QString submitted, QObject *context);
    // Fills in `known` with what the scheduler remembers of how the job was asked for.
    virtual Task<JobForm> recallForm(Job job, JobForm known, QObject *context);

    // Accounts
    virtual Async<QList<Association>> fetchAssociations(QObject *context)
    {
        return answerSoon<QList<Association>>(context);
    }
    virtual Async<QList<Qos>> fetchQos(QObject *context) { return answerSoon<QList<Qos>>(context); }
    virtual Async<QList<FairShare>> fetchFairShares(QObject *context) { return answerSoon<QList<FairShare>>(context); }

    // These two read everyone's jobs from accounting, so they are only for when the user asks.
    virtual Async<UsageReport> fetchUsage(QStringList accounts, int days, QObject *context);
    virtual Async<TypicalWaits> fetchWaits(QString partition, QString sizeClass, QObject *context);

    // Reservations, and the people in one
    virtual Async<QList<Reservation>> fetchReservations(QObject *context)
    {
        return answerSoon<QList<Reservation>>(context);
    }
    virtual Async<Privacy> fetchPrivacy(QObject *context) { return answerSoon<Privacy>(context); }
    virtual Async<ClassMembers> fetchMembers(const Reservation &reservation, const Privacy &privacy, QObject *context);
    // Where `members` are known, also their jobs outside the reservation.
    virtual Async<QList<ClassJob>> fetchClassQueue(const Reservation &reservation,
                                                   const std::optional<QStringList> &members, QObject *context);
    virtual Async<QList<ClassJob>> fetchClassHistory(const Reservation &reservation, const QStringList &accounts,
                                                     Seconds lookBack, QObject *context);

signals:
    void pollCostsChanged();

protected:
    Connection &connection() const { return m_login.connection; }
    const Site &site() const { return m_login.site; }
    const Identity &identity() const { return m_login.identity; }
    Async<std::pair<HostLoad, IpuPod>> readHost(QObject *context) const { return m_login.readHost(context); }

private:
    tl::unexpected<Failure> takesNoJobs() const;

    SchedulerLogin m_login;
};

} // namespace cloister
