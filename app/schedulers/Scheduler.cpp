#include "schedulers/Scheduler.h"

#include "model/Inventory.h"

namespace cloister {

Scheduler::Scheduler(SchedulerLogin login)
    : m_login(std::move(login))
{
}

Async<void> Scheduler::logIn(QObject * /*context*/)
{
    co_return {};
}

QString Scheduler::loginText() const
{
    return identity().user + u'@' + identity().shortHostName();
}

QString Scheduler::clusterKey() const
{
    return site().hasFile ? site().id : identity().hostName;
}

QList<Node> Scheduler::withSiteNodes(const QList<Node> &found) const
{
    QList<Node> nodes = mergeNodes(found, site());
    for (Node &node : nodes)
        node.isStandalone = !capabilities().hasJobs;
    return nodes;
}

Async<QDateTime> Scheduler::check(const JobPlan & /*plan*/, Seconds /*delay*/, QObject *context)
{
    return answerSoon<QDateTime>(context, takesNoJobs());
}

Async<Submission> Scheduler::submit(JobPlan /*plan*/, QDateTime /*now*/, QObject * /*context*/)
{
    co_return takesNoJobs();
}

Result<QList<Query<void>>> Scheduler::controlQueries(JobAction /*action*/, const QStringList & /*jobIds*/) const
{
    return takesNoJobs();
}

Async<Command> Scheduler::inJob(Job /*job*/, Command /*command*/, QObject * /*context*/)
{
    co_return takesNoJobs();
}

Async<JobMonitors> Scheduler::findMonitors(Job /*job*/, IpuRules /*ipu*/, QObject * /*context*/)
{
    co_return takesNoJobs();
}

Async<JobLogs> Scheduler::findLogs(Job /*job*/, QString /*askedFor*/, QObject * /*context*/)
{
    co_return takesNoJobs();
}

Task<JobForm> Scheduler::recallForm(Job /*job*/, JobForm known, QObject * /*context*/)
{
    co_return known;
}

Task<JobOrigin> Scheduler::fetchOrigin(Job /*job*/, QString submitted, QObject * /*context*/)
{
    co_return JobOrigin{.script = submitted};
}

Async<UsageReport> Scheduler::fetchUsage(QStringList /*accounts*/, int /*days*/, QObject * /*context*/)
{
    co_return takesNoJobs();
}

Async<TypicalWaits> Scheduler::fetchWaits(QString /*partition*/, QString /*sizeClass*/, QObject * /*context*/)
{
    co_return takesNoJobs();
}

Async<ClassMembers> Scheduler::fetchMembers(const Reservation & /*reservation*/, const Privacy & /*privacy*/,
                                            QObject *context)
{
    return answerSoon<ClassMembers>(context);
}

Async<QList<ClassJob>> Scheduler::fetchClassQueue(const Reservation & /*reservation*/,
                                                  const std::optional<QStringList> & /*members*/, QObject *context)
{
    return answerSoon<QList<ClassJob>>(context);
}

Async<QList<ClassJob>> Scheduler::fetchClassHistory(const Reservation & /*reservation*/,
                                                    const QStringList & /*accounts*/, Seconds /*lookBack*/,
                                                    QObject *context)
{
    return answerSoon<QList<ClassJob>>(context);
}

tl::unexpected<Failure> Scheduler::takesNoJobs() const
{
    return fail({.source = "job",
                 .message = tr("%1 has no scheduler, so it takes no jobs.").arg(site().name),
                 .advice = tr("Run your program in a terminal there."),
                 .kind = Failure::Kind::NotReady});
}

} // namespace cloister
