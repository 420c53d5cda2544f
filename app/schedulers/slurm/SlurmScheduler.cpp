#include "schedulers/slurm/SlurmScheduler.h"

#include "base/Text.h"
#include "model/Files.h"
#include "model/Inventory.h"
#include "schedulers/slurm/Access.h"
#include "schedulers/slurm/Accounts.h"
#include "schedulers/slurm/ClassJobs.h"
#include "schedulers/slurm/Control.h"
#include "schedulers/slurm/HeldLimit.h"
#include "schedulers/slurm/History.h"
#include "schedulers/slurm/JobDetails.h"
#include "schedulers/slurm/JobSteps.h"
#include "schedulers/slurm/Logs.h"
#include "schedulers/slurm/MonitorStep.h"
#include "schedulers/slurm/Nodes.h"
#include "schedulers/slurm/Partitions.h"
#include "schedulers/slurm/Queue.h"
#include "schedulers/slurm/RecalledForm.h"
#include "schedulers/slurm/Reservations.h"
#include "schedulers/slurm/Submission.h"
#include "schedulers/slurm/SubmissionTag.h"
#include "schedulers/slurm/Usage.h"
#include "schedulers/slurm/WaitingTasks.h"
#include "tools/accelerators/Monitor.h"

#include <numeric>

namespace cloister::slurm {

namespace {

Task<std::optional<bool>> findTag(Connection &connection, SubmissionTag tag, Job job, QObject *context)
{
    const auto script = co_await connection.ask(batchScriptQuery(job), context);
    co_return tag.isIn(job, script.value_or(BatchScript()));
}

QHash<QString, QList<int>> devicesOf(const JobDetails &details)
{
    QHash<QString, QList<int>> devices;
    for (const auto &[node, indices] : details.gpuIndices.asKeyValueRange()) {
        if (!indices.isEmpty())
            devices.insert(node, indices);
    }
    return devices;
}

QHash<QString, QList<int>> everyDeviceOf(const Job &job, int perNode)
{
    QList<int> indices(std::min<qsizetype>(perNode, mostAccelerators));
    std::iota(indices.begin(), indices.end(), 0);
    QHash<QString, QList<int>> devices;
    for (const QString &node : job.nodes)
        devices.insert(node, indices);
    return devices;
}

} // namespace

template<typename T>
Async<T> SlurmScheduler::ask(const Query<T> &query, QObject *context)
{
    if (isInstalled())
        return connection().ask(query, context);
    Failure failure = failureOf(query.command.program, {.exit = {.status = 127}});
    failure.message = Tr::tr("Slurm was not found on the login shell's PATH on %1.").arg(identity().shortHostName());
    return answerSoon<T>(context, fail(failure));
}

QVersionNumber SlurmScheduler::version() const
{
    return QVersionNumber::fromString(splitWords(identity().schedulers.value(id)).value(1));
}

QStringList SlurmScheduler::requiredTools() const
{
    return splitWords("sacct sacctmgr sbatch scancel scontrol squeue srun sshare");
}

// One command is several requests: scontrol and squeue also load the partitions. LivePolitenessTest counts them.
PollCosts SlurmScheduler::pollCosts() const
{
    return {.nodes = 2,
            .partitions = 1,
            .myJobs = m_federation == Federation::Absent ? 2 : 3,
            .allJobs = 2,
            .fairShares = 1,
            .reservations = 1,
            .classJobs = 3};
}

Async<void> SlurmScheduler::logIn(QObject * /*context*/)
{
    m_federation = Federation::Unasked;
    co_return {};
}

Task<Settings> SlurmScheduler::settings(QObject *context)
{
    if (isReal())
        co_await m_settings.fetch(context);
    co_return m_settings.known();
}

QString SlurmScheduler::clusterKey() const
{
    const Settings known = m_settings.known();
    return known.clusterName.isEmpty() ? Scheduler::clusterKey() : known.clusterName + u'@' + known.controller;
}

Async<QString> SlurmScheduler::fetchClusterName(QObject *context)
{
    co_return (co_await settings(context)).clusterName;
}

Async<QList<Node>> SlurmScheduler::fetchNodes(QObject *context)
{
    Query<QList<Node>> query = nodesQuery();
    query.read = [read = query.read, site = site()](const Output &output) {
        return read(output).map([&](const QList<Node> &nodes) { return mergeNodes(nodes, site); });
    };
    return ask(query, context);
}

Async<QList<Partition>> SlurmScheduler::fetchPartitions(QObject *context)
{
    auto cluster = settings(context);
    auto partitions = co_await ask(partitionsQuery(), context);
    const Settings general = co_await cluster;
    if (partitions) {
        for (Partition &partition : *partitions) {
            partition.defaults = withClusterDefaults(partition.defaults, general.defaults);
            partition.needsAccount = general.requiresAccount;
        }
    }
    co_return partitions;
}

Async<QList<Job>> SlurmScheduler::fetchMyJobs(Occasion occasion, QObject *context)
{
    auto fetch = fetchOnEveryCluster(queueQuery(identity().user), occasion, context);
    // Asking pays only if there are polls to come.
    if (m_federation == Federation::Unasked && occasion != Occasion::Once && isReal())
        launch(askAboutFederation());
    auto jobs = co_await std::move(fetch);
    if (!jobs || !isReal())
        co_return jobs;
    m_allocations.forgetAllBut(*jobs);
    co_return co_await m_allocations.complete(*std::move(jobs), occasion == Occasion::Routine ? 2 : 8, context);
}

Async<QList<Job>> SlurmScheduler::fetchOnEveryCluster(Query<QList<Job>> squeue, Occasion occasion, QObject *context)
{
    Query<QList<Job>> own = squeue;
    if (m_federation == Federation::Absent)
        keepToThisCluster(own.command);
    auto fetch = ask(own, context);
    QList<Job> others;
    if (isReal())
        others = co_await m_others.fetch(squeue, occasion, context);
    auto jobs = co_await std::move(fetch);
    if (!jobs)
        co_return jobs;
    // A federation's clusters list each other's jobs.
    others.removeIf([&jobs](const Job &other) {
        return std::ranges::any_of(*jobs, [&other](const Job &job) {
            return job.rawId == other.rawId && job.submitTime == other.submitTime && job.nodeList == other.nodeList
                   && job.partitions == other.partitions;
        });
    });
    co_return *jobs + others;
}

Task<> SlurmScheduler::askAboutFederation()
{
    m_federation = Federation::Possible;
    const auto isFederated = co_await ask(isFederatedQuery(), this);
    m_federation = isFederated.value_or(true) ? Federation::Possible : Federation::Absent;
    emit pollCostsChanged();
}

// Printing each task is most of squeue's work on a large queue, so it is asked to only if something would be lost.
Async<QList<Job>> SlurmScheduler::fetchAllJobs(bool eachTask, QObject *context)
{
    std::optional<WaitingRecords> records;
    if (eachTask && !m_needsEachTask && isReal() && version() >= QVersionNumber(24, 5)) {
        if (const auto found = co_await ask(waitingRecordsQuery(), context); found && !found->wouldBeMerged)
            records = *found;
    }
    if (!m_needsEachTask && (!eachTask || records)) {
        auto rows = co_await ask(compactQueueQuery(), context);
        // A site's wrapper may drop the variable that keeps squeue from cutting a long list of tasks short.
        m_needsEachTask = rows ? hasMergedReasons(*rows) || (records && !records->accountFor(*rows))
                               : rows.error().kind == Failure::Kind::UnexpectedOutput;
        if (!m_needsEachTask)
            co_return eachTask ? rows.and_then(withRowForEachTask) : rows;
    }
    co_return co_await ask(wholeQueueQuery(), context);
}

Async<QList<Job>> SlurmScheduler::fetchRecentJobs(QObject *context)
{
    return fetchOnEveryCluster(recentJobsQuery(identity().user), Occasion::Once, context);
}

Async<QList<Job>> SlurmScheduler::fetchHistory(int days, QObject *context)
{
    if (!isReal())
        co_return co_await ask(historyQuery(identity().user, days), context);
    auto jobs = co_await slurm::fetchHistory(connection(), identity().user, days, {}, context);
    if (!jobs)
        co_return jobs;
    const QStringList clusters = co_await m_others.names(context);
    for (const QString &cluster : clusters) {
        auto more = co_await slurm::fetchHistory(connection(), identity().user, days, cluster, context);
        if (!more)
            co_return more;
        *jobs << placedOn(cluster, *more);
    }
    co_return jobs;
}

Async<QList<Job>> SlurmScheduler::fetchEndedTasks(QStringList arrayIds, QObject *context)
{
    QMap<QString, QStringList> idsByCluster;
    for (const QString &id : std::as_const(arrayIds))
        idsByCluster[JobId::clusterOf(id)] << JobId::localPartOf(id);
    QList<Job> tasks;
    for (const QString &cluster : idsByCluster.keys()) {
        const auto found = co_await ask(tasksQuery(idsByCluster.value(cluster), cluster), context);
        // Without accounting, the controller knows those of the last few minutes.
        if (!found)
            co_return co_await fetchRecentJobs(context);
        tasks << (cluster.isEmpty() ? *found : placedOn(cluster, *found));
    }
    co_return tasks;
}

// This and submit() go straight to the partition's own command, which may be a site's wrapper.
Async<QDateTime> SlurmScheduler::check(const JobPlan &plan, Seconds delay, QObject *context)
{
    Query<QDateTime> query = testOnlyQuery(plan.trial);
    if (delay > 0s)
        query.command.arguments << u"--begin=now+%1"_s.arg(delay.count());
    return connection().ask(query, context);
}

Async<Submission> SlurmScheduler::submit(JobPlan plan, QDateTime now, QObject *context)
{
    const SubmissionTag tag = SubmissionTag::attachTo(plan.command, now);
    const auto reply = co_await connection().ask(submitQuery(plan.command), context);
    if (!reply)
        co_return fail(reply.error());
    QString cluster = reply->cluster;
    if (!cluster.isEmpty()) {
        const Settings own = co_await settings(context);
        cluster = cluster == own.clusterName || own.clusterName.isEmpty() ? QString() : cluster;
    }
    m_others.expectJobsOn(reply->jobId.isEmpty() ? plan.clusters : distinct({cluster}));
    co_return Submission{JobId::onCluster(reply->jobId, cluster), std::bind_front(findTag, std::ref(connection()), tag),
                         reply->remarks};
}

Result<QList<Query<void>>> SlurmScheduler::controlQueries(JobAction action, const QStringList &jobIds) const
{
    return slurm::controlQueries(action, jobIds);
}

// sbatch, salloc and srun each read their own. A reservation brings its partition with it.
QStringList SlurmScheduler::defaultsForShell(const QString &account, const QString &reservation) const
{
    QStringList variables;
    for (const QString &tool : splitWords("SBATCH SALLOC SLURM")) {
        if (!account.isEmpty())
            variables << u"%1_ACCOUNT=%2"_s.arg(tool, account);
        if (!reservation.isEmpty())
            variables << u"%1_RESERVATION=%2"_s.arg(tool, reservation);
    }
    return variables;
}

Command SlurmScheduler::enterCommand(const Job &job, bool attach, const QString &setUp) const
{
    return enterJobCommand(job, attach, setUp);
}

// Before 22.05 an overlapping step holds its GPUs against the job's own steps.
bool SlurmScheduler::canOverlap() const
{
    return version().isNull() || version() >= QVersionNumber(22, 5);
}

Async<Command> SlurmScheduler::inJob(Job job, Command command, QObject *context)
{
    co_return appStep(job, command, {canOverlap(), (co_await settings(context)).hasSlingshot});
}

Async<JobMonitors> SlurmScheduler::findMonitors(Job job, IpuRules ipu, QObject *context)
{
    constexpr qsizetype mostSshNodes = 16;
    JobMonitors monitors;

    // Only scontrol knows which devices are the job's: Slurm sets no variable over SSH, nor for a "gaudi" resource.
    const SitePartition rules = site().partition(job.partitions.value(0));
    if (rules.gpusComeWithNodes) {
        monitors.allocated = everyDeviceOf(job, rules.gpusPerNode.value_or(1));
    } else if (!canOverlap() || job.acceleratorKind == Accelerator::Kind::Gaudi) {
        const auto found = co_await ask(jobDetailsQuery(job), context);
        if (!found)
            co_return fail(found.error());
        monitors.allocated = devicesOf(*found);
    }

    if (canOverlap()) {
        if (job.gpusByNode.isEmpty() && isReal() && !rules.gpusComeWithNodes) {
            const QList<Job> alone{job};
            job = (co_await m_allocations.complete(alone, 1, context)).constFirst();
        }
        monitors.commands = monitorSteps(job, ipu, (co_await settings(context)).hasSlingshot);
        monitors.nodeCount = int(nodesToRead(job).size());
        co_return monitors;
    }
    for (const QString &node : nodesToRead(job).mid(0, mostSshNodes)) {
        if (monitors.allocated.contains(node) || job.acceleratorKind == Accelerator::Kind::Ipu)
            monitors.commands << monitor::overSsh(job, node, monitors.allocated.value(node), ipu);
    }
    if (monitors.commands.isEmpty())
        co_return fail(
            {"scontrol",
             Tr::tr("Slurm does not say which %1 belong to this job.").arg(kindPlural(job.acceleratorKind))});
    monitors.nodeCount = int(monitors.commands.size());
    monitors.advice =
        Tr::tr("Before Slurm 22.05 they need SSH from the login node to the job's node, without a prompt.");
    co_return monitors;
}

Async<JobLogs> SlurmScheduler::findLogs(Job job, QString askedFor, QObject *context)
{
    auto logs = co_await connection().ask(logsQuery(job), context);
    if (!logs || logs->isInteractive)
        co_return logs;

    co_return withFullPaths(*logs, job, askedFor, identity().home);
}

QString SlurmScheduler::logOfTask(const Job &task, const QString &pattern) const
{
    return pathFrom(task.folder, expandLogPattern(pattern.isEmpty() ? usualLogPattern(task) : pattern, task));
}

Task<JobOrigin> SlurmScheduler::fetchOrigin(Job job, QString submitted, QObject *context)
{
    BatchScript script =
        SubmissionTag::removeFrom((co_await ask(batchScriptQuery(job), context)).value_or(BatchScript()));
    if (script.text.isEmpty())
        script.text = submitted;
    JobDetails details;
    if (!job.hasEnded())
        details = (co_await ask(jobDetailsQuery(job), context)).value_or(JobDetails());
    co_return originOf(job, script, details);
}

Task<JobForm> SlurmScheduler::recallForm(Job job, JobForm known, QObject *context)
{
    const auto script = co_await connection().ask(batchScriptQuery(job), context);
    co_return recalledForm(job, known, SubmissionTag::removeFrom(script.value_or(BatchScript())));
}

Async<QList<Association>> SlurmScheduler::fetchAssociations(QObject *context)
{
    auto associations = co_await ask(associationsQuery(identity().user, version()), context);
    const QString own = (co_await settings(context)).clusterName;
    if (associations && !own.isEmpty())
        associations->removeIf(
            [&own](const Association &item) { return !item.cluster.isEmpty() && item.cluster != own; });
    co_return associations;
}

Async<QList<Qos>> SlurmScheduler::fetchQos(QObject *context)
{
    return ask(qosQuery(), context);
}

Async<QList<FairShare>> SlurmScheduler::fetchFairShares(QObject *context)
{
    return ask(fairShareQuery(), context);
}

Async<UsageReport> SlurmScheduler::fetchUsage(QStringList accounts, int days, QObject *context)
{
    const QStringList filter{"--accounts="_L1 + accounts.join(u',')};
    const auto runs = co_await fetchRuns(connection(), filter, days, context);
    if (!runs)
        co_return fail(runs.error());
    const Settings general = co_await settings(context);
    const Privacy privacy = (co_await fetchPrivacy(context)).value_or(Privacy());
    UsageReport report{.time = identity().clusterTime(),
                       .days = days,
                       .user = identity().user,
                       .halfLife = general.usageHalfLife,
                       .resetPeriod = general.usageResetPeriod};
    const auto projects =
        co_await fetchAllocations(connection(), accounts, identity().user, general.clusterName, context);
    if (!projects)
        co_return fail(projects.error());
    report.projects = *projects;
    for (ProjectUse &project : report.projects) {
        project.hidesOthers =
            privacy.hidesHistory && !privacy.isOperator && !privacy.coordinatedAccounts.contains(project.account);
        project.add(*runs, report.time.addDays(-days), report.time);
    }
    co_return report;
}

Async<TypicalWaits> SlurmScheduler::fetchWaits(QString partition, QString sizeClass, QObject *context)
{
    const QStringList filter{"--partition="_L1 + partition};
    const auto runs = co_await fetchRuns(connection(), filter, TypicalWaits::days, context);
    if (!runs)
        co_return fail(runs.error());
    const Privacy privacy = (co_await fetchPrivacy(context)).value_or(Privacy());
    const QDateTime now = identity().clusterTime();
    TypicalWaits waits = co_await connection().compute(
        context, std::bind_front(TypicalWaits::of, *runs, sizeClass, now.addDays(-TypicalWaits::days)));
    waits.time = now;
    waits.hidesOthers = privacy.hidesHistory && !privacy.isOperator;
    co_return waits;
}

std::optional<Query<QString>> SlurmScheduler::limitQuery(const Job &job, const Partition &partition) const
{
    return heldLimitQuery(job, partition.qos);
}

Async<QList<Reservation>> SlurmScheduler::fetchReservations(QObject *context)
{
    return ask(reservationsQuery(), context);
}

// A setting that cannot be read is taken for Slurm's default, which hides nothing.
Async<Privacy> SlurmScheduler::fetchPrivacy(QObject *context)
{
    const auto controller = co_await ask(settingsQuery("scontrol"), context);
    if (!controller && !connection().isOpen())
        co_return fail(controller.error());
    const Settings queue = controller.value_or(Settings());
    const Settings database = (co_await ask(settingsQuery("sacctmgr"), context)).value_or(Settings());
    const Rank rank = (co_await ask(rankQuery(identity().user), context)).value_or(Rank());
    co_return Privacy{.clusterName = queue.clusterName,
                      .hidesQueue = queue.privateData.contains(u"jobs"),
                      .hidesHistory = database.privateData.contains(u"jobs"),
                      .hidesMembers = database.privateData.contains(u"users"),
                      .isOperator = rank.isOperator,
                      .coordinatedAccounts = rank.coordinatedAccounts};
}

Async<ClassMembers> SlurmScheduler::fetchMembers(const Reservation &reservation, const Privacy &privacy,
                                                 QObject *context)
{
    return ask(membersQuery(reservation, privacy.clusterName), context);
}

Async<QList<ClassJob>> SlurmScheduler::fetchClassQueue(const Reservation &reservation,
                                                       const std::optional<QStringList> &members, QObject *context)
{
    return ask(classQueueQuery(reservation, members), context);
}

Async<QList<ClassJob>> SlurmScheduler::fetchClassHistory(const Reservation &reservation, const QStringList &accounts,
                                                         Seconds lookBack, QObject *context)
{
    return ask(classHistoryQuery(reservation, accounts, lookBack), context);
}

} // namespace cloister::slurm
