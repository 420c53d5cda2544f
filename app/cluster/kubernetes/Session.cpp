#include "cluster/kubernetes/Session.h"

#include "base/Text.h"
#include "cluster/kubernetes/Listings.h"
#include "schedulers/kubernetes/Workloads.h"

namespace cloister::kube {

Session::Session(Connection &connection, Site site)
    : m_connection(connection)
    , m_site(std::move(site))
    , m_platform([this](QObject *context, const auto &done) { listings(context).platform(done); })
    , m_storage([this](QObject *context, const auto &done) { listings(context).storage(done); })
    , m_projects([this](QObject *context, const auto &done) { listings(context).projects(done); })
{
}

void Session::logIn(const Callback<void> &done)
{
    const QString ownPath = m_site.access == Site::Access::Local ? qEnvironmentVariable("PATH") : QString();
    m_connection.ask(loginQuery(m_site.kubernetes, ownPath), this, [this, done](const Result<Login> &login) {
        done(login.map([this](const Login &found) {
            m_login = found;
            // Signing in again leads to the same place, whatever is current by then.
            m_site.kubernetes.context = found.context;
            m_site.kubernetes.project = found.project;
        }));
    });
}

void Session::setProject(const QString &project)
{
    if (std::exchange(m_login.project, project) == project)
        return;
    m_site.kubernetes.project = project;
    m_workloads = {};
    m_platform.forget();
    m_storage.forget();
    emit projectChanged();
}

void Session::fetchNodes(QObject *context, const Callback<QList<Node>> &done)
{
    listings(context).nodes([this, done](const Result<Seen<Node>> &nodes) {
        if (nodes)
            m_nodes = *nodes;
        if (m_nodes.hidden && nodes)
            m_nodes.hidden->message += u' ' + tr("So it is not known how many accelerators are free.");
        done(nodes.map(&Seen<Node>::items));
    });
}

void Session::fetchMyJobs(QObject *context, const Callback<QList<Job>> &done)
{
    listings(context).workloads(
        false, [this, context, done, project = m_login.project](const Result<Seen<Workload>> &found) {
            if (found && project == m_login.project)
                m_workloads = *found;
            if (found && found->items.isEmpty() && !m_projects.value().contains(project))
                checkProject(context,
                             [done](const Result<void> &exists) { done(exists.map([] { return QList<Job>(); })); });
            else
                done(found.map([this](const auto &) { return myJobs(); }));
        });
}

// To the server, a project that does not exist is an empty one.
void Session::checkProject(QObject *context, const Callback<void> &done) const
{
    listings(context).projects([done, project = m_login.project](const Result<QStringList> &names) {
        if (!names || names->isEmpty() || names->contains(project))
            done({});
        else
            done(fail({"project",
                       tr("There is no project called %1.").arg(project),
                       {},
                       tr("There are: %1").arg(excerpt(names->join(", "_L1)))}));
    });
}

QString Session::ownerOf(const QString &workbench) const
{
    const auto found = std::ranges::find(m_workloads.items, workbench, &Workload::workbench);
    return found != m_workloads.items.end() && !isMine(*found) ? found->job.user : QString();
}

void Session::fetchAllJobs(QObject *context, const Callback<QList<Job>> &done)
{
    listings(context).workloads(true, [this, done](const Result<Seen<Workload>> &found) {
        done(found.map([this](Seen<Workload> all) {
            nameAccelerators(all.items, m_nodes.items);
            QList<Job> jobs;
            for (const Workload &workload : std::as_const(all.items)) {
                jobs << workload.job;
                jobs.last().id.prepend(workload.project + u'/');
            }
            return jobs;
        }));
    });
}

std::optional<Workload> Session::workload(const QString &jobId) const
{
    const QList<Workload> &all = m_workloads.items;
    auto found = std::ranges::find(all, jobId, [](const Workload &item) { return item.job.id; });
    if (found == all.end())
        found = std::ranges::find(all, jobId, &Workload::workbench);
    return found != all.end() && !jobId.isEmpty() && isMine(*found) ? std::optional(*found) : std::nullopt;
}

QList<Job> Session::myJobs() const
{
    QList<Workload> workloads = m_workloads.items;
    nameAccelerators(workloads, m_nodes.items);
    QList<Job> jobs;
    for (const Workload &workload : std::as_const(workloads)) {
        if (isMine(workload))
            jobs << workload.job;
    }
    return jobs;
}

Setting Session::setting() const
{
    Setting setting{m_login, m_platform.value(), m_storage.value()};
    for (const Workload &workload : m_workloads.items)
        setting.workbenches << workload.workbench;
    setting.workbenches.removeAll(QString());
    return setting;
}

Listings Session::listings(QObject *context) const
{
    return {m_connection, m_login, context};
}

// Only a workbench says whose it is. A plain pod belongs to everyone in its project.
bool Session::isMine(const Workload &workload) const
{
    return workload.job.user.isEmpty() || m_login.user.isEmpty() || workload.job.user == m_login.user;
}

} // namespace cloister::kube
