#pragma once

#include "schedulers/SchedulerType.h"
#include "schedulers/slurm/GpuAllocations.h"
#include "schedulers/slurm/OtherClusters.h"
#include "schedulers/slurm/SettingsCache.h"

namespace cloister::slurm {

// Asks Slurm's tools, in the way that costs its controller least.
class SlurmScheduler : public Scheduler
{
public:
    static constexpr QLatin1StringView id{"slurm"};

    using Scheduler::Scheduler;

    static SchedulerType type();

    Capabilities capabilities() const override
    {
        return {.hasJobs = true, .takesScripts = true, .hasReservations = true};
    }
    QString name() const override { return "Slurm"; }
    bool isInstalled() const override { return identity().schedulers.contains(id); }
    QVersionNumber version() const override;
    QStringList requiredTools() const override;
    PollCosts pollCosts() const override;
    ArrayLimits arrayLimits() const override { return m_settings.known().arrayLimits; }

    Async<void> logIn(QObject *context) override;
    QString clusterKey() const override;
    Async<QString> fetchClusterName(QObject *context) override;
    Async<QList<Node>> fetchNodes(QObject *context) override;
    Async<QList<Partition>> fetchPartitions(QObject *context) override;

    std::optional<Failure> jobsGap() const override { return m_others.gap(); }
    Async<QList<Job>> fetchMyJobs(Occasion occasion, QObject *context) override;
    Async<QList<Job>> fetchAllJobs(bool eachTask, QObject *context) override;
    Async<QList<Job>> fetchRecentJobs(QObject *context) override;
    Async<QList<Job>> fetchHistory(int days, QObject *context) override;
    Async<QList<Job>> fetchEndedTasks(QStringList arrayIds, QObject *context) override;
    Async<QDateTime> check(const JobPlan &plan, Seconds delay, QObject *context) override;
    Async<Submission> submit(JobPlan plan, QDateTime now, QObject *context) override;
    Result<QList<Query<void>>> controlQueries(JobAction action, const QStringList &jobIds) const override;
    std::optional<Query<QString>> limitQuery(const Job &job, const Partition &partition) const override;
    QStringList defaultsForShell(const QString &account, const QString &reservation) const override;
    Command enterCommand(const Job &job, bool attach, const QString &setUp) const override;
    Async<Command> inJob(Job job, Command command, QObject *context) override;
    Async<JobMonitors> findMonitors(Job job, IpuRules ipu, QObject *context) override;
    Async<JobLogs> findLogs(Job job, QString askedFor, QObject *context) override;
    QString logOfTask(const Job &task, const QString &pattern) const override;
    Task<JobOrigin> fetchOrigin(Job job, QString submitted, QObject *context) override;
    Task<JobForm> recallForm(Job job, JobForm known, QObject *context) override;

    Async<QList<Association>> fetchAssociations(QObject *context) override;
    Async<QList<Qos>> fetchQos(QObject *context) override;
    Async<QList<FairShare>> fetchFairShares(QObject *context) override;
    Async<UsageReport> fetchUsage(QStringList accounts, int days, QObject *context) override;
    Async<TypicalWaits> fetchWaits(QString partition, QString sizeClass, QObject *context) override;

    Async<QList<Reservation>> fetchReservations(QObject *context) override;
    Async<Privacy> fetchPrivacy(QObject *context) override;
    Async<ClassMembers> fetchMembers(const Reservation &reservation, const Privacy &privacy, QObject *context) override;
    Async<QList<ClassJob>> fetchClassQueue(const Reservation &reservation, const std::optional<QStringList> &members,
                                           QObject *context) override;
    Async<QList<ClassJob>> fetchClassHistory(const Reservation &reservation, const QStringList &accounts,
                                             Seconds lookBack, QObject *context) override;

private:
    enum class Federation { Unasked, Possible, Absent };

    template<typename T>
    Async<T> ask(const Query<T> &query, QObject *context);
    bool canOverlap() const;
    Task<Settings> settings(QObject *context);
    bool isReal() const { return isInstalled() && !site().isSimulated(); }
    Async<QList<Job>> fetchOnEveryCluster(Query<QList<Job>> squeue, Occasion occasion, QObject *context);
    Task<> askAboutFederation();

    SettingsCache m_settings{connection()};
    GpuAllocations m_allocations{connection(), m_settings};
    OtherClusters m_others{connection(), identity(), m_settings};
    Federation m_federation = Federation::Unasked;
    bool m_needsEachTask = false; // It stays so, since asking twice for each poll would double the requests
};

} // namespace cloister::slurm
