#include "cluster/jobs/JobFeeds.h"

#include "base/Lists.h"
#include "model/Inventory.h"
#include "schedulers/WorkbenchApi.h"

namespace cloister {

JobFeeds::JobFeeds(SiteSession &session, NodeFeeds &inventory)
    : m_session(session)
    , m_inventory(inventory)
    , m_mine([this](QObject *context) {
        const Occasion polled = m_mine.isRoutine() ? Occasion::Routine : Occasion::Renewal;
        return withModels(m_session.scheduler().fetchMyJobs(m_mine.isWanted() ? polled : Occasion::Once, context),
                          context);
    })
    , m_all([this](QObject *context) {
        return withModels(m_session.scheduler().fetchAllJobs(m_listsEachTask, context), context);
    })
    , m_history([this](QObject *context) {
        return withModels(m_session.scheduler().fetchHistory(m_historyDays, context), context);
    })
{
    session.poll(m_mine, SiteSession::Polling::Often, &PollCosts::myJobs);
    session.poll(m_all, SiteSession::Polling::Often, &PollCosts::allJobs);
    session.poll(m_history, SiteSession::Polling::Seldom);
    QObject::connect(&m_endedTasks, &EndedTasks::changed, &m_mine, &Feed::changed);
    QObject::connect(&m_mine, &Feed::changed, &m_mine, [this] {
        followRunningJobs();
        if (m_mine.isWanted() && std::exchange(m_tasksFollowedAt, m_mine.updated()) != m_mine.updated())
            launch(m_endedTasks.follow(m_mine.value()));
        for (const Job &job : m_mine.value()) {
            if (job.isWaiting() && m_mine.isWanted() && !m_session.site().isSimulated()
                && !m_limits.contains(limitKey(job)))
                launch(findLimit(job));
        }
    });
}

QList<Job> JobFeeds::myNamedJobs() const
{
    const WorkbenchApi *workbenches = m_session.scheduler().workbenchApi();
    QList<Job> jobs = workbenches ? workbenches->myJobs() : m_mine.value();
    nameJobGpus(jobs, m_inventory.nodes().value());
    return jobs;
}

void JobFeeds::setHistoryDays(int days)
{
    if (std::exchange(m_historyDays, days) != days)
        m_history.expire();
}

void JobFeeds::expectChanges()
{
    m_mine.hurry();
    m_all.expire();
}

Async<QList<Job>> JobFeeds::findRecent(std::optional<QStringList> sought, QObject *context)
{
    auto recent = co_await m_session.scheduler().fetchRecentJobs(context);
    if (!recent)
        co_return recent;
    QSet<QString> known;
    for (const Job &job : std::as_const(*recent))
        known.insert(job.id);
    const auto isFound = [&known](const QString &id) { return known.contains(id); };
    if (sought && std::ranges::all_of(*sought, isFound))
        co_return recent;

    constexpr int days = 3;
    auto past = co_await m_session.scheduler().fetchHistory(days, context);
    if (!past && !m_session.isOnline())
        co_return past;
    // Not every site has accounting, so a job that is missing may still have run.
    QList<Job> older = past.value_or(QList<Job>());
    // Accounting's row for waiting tasks would count them a second time.
    older.removeIf(
        [&known](const Job &job) { return known.contains(job.id) || (job.isWaiting() && job.id.contains(u'[')); });
    co_return *recent + older;
}

QString JobFeeds::controlCommand(JobAction action, const QStringList &jobIds) const
{
    const auto queries = m_session.scheduler().controlQueries(action, jobIds).value_or(QList<Query<void>>());
    return transformed(queries, [](const Query<void> &query) { return shellJoin(query.command.words()); }).join(u'\n');
}

Async<void> JobFeeds::control(JobAction action, QStringList jobIds, QObject *context)
{
    const auto queries = m_session.scheduler().controlQueries(action, jobIds);
    if (!queries)
        co_return fail(queries.error());
    Result<void> result;
    for (const Query<void> &query : *queries) {
        if (const auto done = co_await m_session.connection().ask(query, context); !done)
            result = done;
    }
    expectChanges();
    co_return result;
}

// The nodes are looked at once the jobs are in, since at the start both are on their way.
Async<QList<Job>> JobFeeds::withModels(Async<QList<Job>> fetch, QObject *context)
{
    auto jobs = co_await std::move(fetch);
    if (!jobs)
        co_return jobs;
    auto name = [named = *std::move(jobs), nodes = m_inventory.nodes().value(), site = m_session.site()]() mutable {
        nameJobGpus(named, nodes);
        addUncountedAccelerators(named, site);
        return named;
    };
    co_return co_await m_session.connection().compute(context, std::move(name));
}

// The free figures and the other list catch up at once with what the user did. Jobs that start and end by
// themselves wait for the next poll, or a busy array would double the load.
void JobFeeds::followRunningJobs()
{
    QStringList running;
    for (const Job &job : m_mine.value()) {
        if (job.isRunning())
            running << job.id;
    }
    running.sort();
    if (m_runningJobs && running != m_runningJobs && m_mine.isHurried()) {
        m_inventory.nodes().expire();
        m_all.expire();
    }
    const qsizetype countBefore = std::exchange(m_jobCount, m_mine.value().size());
    if (m_runningJobs && (running != m_runningJobs || m_jobCount != countBefore))
        m_history.expire();
    m_runningJobs = running;
}

QString JobFeeds::limitKey(const Job &job)
{
    return (QStringList{job.reason, job.account, job.qos, job.cluster()} + job.partitions).join(u' ');
}

Task<> JobFeeds::findLimit(Job job)
{
    m_limits.insert(limitKey(job), {});
    if (job.partitions.size() != 1 || !job.cluster().isEmpty() || !m_session.scheduler().limitQuery(job, {}))
        co_return;
    const QList<Feed *> needed{&m_inventory.partitions()};
    if (!m_inventory.isLive())
        co_await fetchAll(needed, &m_mine);
    const QList<Partition> partitions = m_inventory.partitions().value();
    const auto partition = std::ranges::find(partitions, job.partitions.first(), &Partition::name);
    const auto query = partition != partitions.end() ? m_session.scheduler().limitQuery(job, *partition) : std::nullopt;
    if (!query)
        co_return;
    const auto sentence = co_await m_session.connection().ask(*query, &m_mine);
    m_limits.insert(limitKey(job), sentence.value_or(QString()));
    emit m_mine.changed();
}

} // namespace cloister
