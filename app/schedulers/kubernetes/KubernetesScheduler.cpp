#include "schedulers/kubernetes/KubernetesScheduler.h"

#include "base/Text.h"
#include "schedulers/kubernetes/Listings.h"
#include "schedulers/kubernetes/ManifestChoices.h"
#include "schedulers/kubernetes/ProfileManifest.h"
#include "schedulers/kubernetes/WorkbenchManifest.h"
#include "schedulers/kubernetes/Workloads.h"
#include "tools/accelerators/Monitor.h"

namespace cloister::kube {

namespace {

Command changeCommand(const Login &login, Change change, const Workload &workload)
{
    const QString object =
        workload.workbench.isEmpty() ? "pod/"_L1 + workload.pod : "notebooks.kubeflow.org/"_L1 + workload.workbench;
    const QString project = "--namespace="_L1 + workload.project;
    const QString annotation = QString::fromLatin1(stoppedAnnotation);
    if (change == Change::Delete)
        return toolCommand(login, {"delete", object, project, "--wait=false"});
    if (change == Change::Start)
        return toolCommand(login, {"annotate", object, project, annotation + u'-'});
    return toolCommand(login, {"annotate", object, project, "--overwrite",
                               annotation + u'=' + QDateTime::currentDateTimeUtc().toString(Qt::ISODate)});
}

} // namespace

KubernetesScheduler::KubernetesScheduler(const SchedulerLogin &login)
    : Scheduler(login)
    , m_rules(login.site.kubernetes)
{
}

Async<void> KubernetesScheduler::logIn(QObject *context)
{
    const QString ownPath = site().access == Site::Access::Local ? qEnvironmentVariable("PATH") : QString();
    const auto found = co_await connection().ask(loginQuery(m_rules, ownPath), context);
    if (!found)
        co_return fail(found.error());
    m_login = *found;
    // Logging in again leads to the same place, whatever is current by then.
    m_rules.context = found->context;
    m_rules.project = found->project;
    co_return {};
}

Site KubernetesScheduler::siteAsReached() const
{
    Site reached = site();
    reached.kubernetes = m_rules;
    return reached;
}

QString KubernetesScheduler::loginText() const
{
    return Tr::tr("%1 in %2").arg(m_login.user, m_login.project).trimmed();
}

Async<QList<Node>> KubernetesScheduler::fetchNodes(QObject *context)
{
    const auto nodes = co_await listings(context).nodes();
    if (!nodes)
        co_return fail(nodes.error());
    m_nodes = *nodes;
    if (m_nodes.hidden)
        m_nodes.hidden->message += u' ' + Tr::tr("Cloister therefore cannot tell how many accelerators are free.");
    co_return nodes->items;
}

Async<QList<Job>> KubernetesScheduler::fetchMyJobs(Occasion /*occasion*/, QObject *context)
{
    const QString project = m_login.project;
    const auto found = co_await listings(context).workloads(false);
    if (!found)
        co_return fail(found.error());
    if (project == m_login.project)
        m_workloads = *found;

    // To the server, a project that does not exist is an empty one.
    if (found->items.isEmpty() && !m_projects.contains(project)) {
        const QStringList names = (co_await listings(context).projects()).value_or(QStringList());
        if (!names.isEmpty() && !names.contains(project))
            co_return fail({.source = "project",
                            .message = Tr::tr("There is no project called %1.").arg(project),
                            .advice = Tr::tr("There are: %1").arg(excerpt(names.join(", "_L1))),
                            .kind = Failure::Kind::NoSuchProject});
    }
    co_return myJobs();
}

Async<QList<Job>> KubernetesScheduler::fetchAllJobs(bool /*eachTask*/, QObject *context)
{
    auto found = co_await listings(context).workloads(true);
    if (!found)
        co_return fail(found.error());
    nameAccelerators(found->items, m_nodes.items);
    QList<Job> jobs;
    for (const Workload &workload : std::as_const(found->items)) {
        jobs << workload.job;
        jobs.last().id.prepend(workload.project + u'/');
    }
    co_return jobs;
}

Command KubernetesScheduler::enterCommand(const Job &job, bool /*attach*/, const QString & /*setUp*/) const
{
    return inPod(m_login, workload(job.id).value_or(Workload()),
                 {.program = "sh", .arguments = {"-c", scriptResource("pod-shell")}, .mode = Command::Mode::Terminal});
}

Async<Command> KubernetesScheduler::inJob(Job job, Command command, QObject * /*context*/)
{
    co_return inPod(m_login, workload(job.id).value_or(Workload()), command);
}

Async<void> KubernetesScheduler::checkForwarding(QObject *context)
{
    return connection().ask(mayForwardQuery(m_login), context);
}

// A container sees only its own devices, and its host name is the pod's.
Async<JobMonitors> KubernetesScheduler::findMonitors(Job job, IpuRules /*ipu*/, QObject * /*context*/)
{
    const Command command = inPod(m_login, workload(job.id).value_or(Workload()), monitor::onThisHost());
    co_return JobMonitors{.commands = {command}, .nodeCount = 1, .node = job.nodeList};
}

void KubernetesScheduler::setProject(const QString &project)
{
    m_login.project = m_rules.project = project;
    m_workloads = {};
}

Async<QStringList> KubernetesScheduler::fetchProjects(QObject *context)
{
    auto names = co_await listings(context).projects();
    m_projects = names.value_or(m_projects);
    co_return names;
}

Async<Platform> KubernetesScheduler::fetchPlatform(QObject *context)
{
    return listings(context).platform();
}

Async<ProjectStorage> KubernetesScheduler::fetchStorage(QObject *context)
{
    return listings(context).storage();
}

QList<Job> KubernetesScheduler::myJobs() const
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

std::optional<Workload> KubernetesScheduler::workload(const QString &jobId) const
{
    const QList<Workload> &all = m_workloads.items;
    auto found = std::ranges::find(all, jobId, [](const Workload &item) { return item.job.id; });
    if (found == all.end())
        found = std::ranges::find(all, jobId, &Workload::workbench);
    return found != all.end() && !jobId.isEmpty() && isMine(*found) ? std::optional(*found) : std::nullopt;
}

QStringList KubernetesScheduler::workbenchNames() const
{
    QStringList names;
    for (const Workload &workload : m_workloads.items)
        names << workload.workbench;
    names.removeAll(QString());
    return names;
}

QString KubernetesScheduler::ownerOf(const QString &workbench) const
{
    const auto found = std::ranges::find(m_workloads.items, workbench, &Workload::workbench);
    return found != m_workloads.items.end() && !isMine(*found) ? found->job.user : QString();
}

ManifestPlan KubernetesScheduler::plan(ManifestKind what, const Form &form, const Setting &setting) const
{
    return what == ManifestKind::Workbench ? planWorkbench(form, setting) : planProfile(form, setting);
}

QList<Choice> KubernetesScheduler::choicesFor(const QString &field, const Form &form, const Setting &setting) const
{
    return kube::choicesFor(field, form, setting);
}

Async<QString> KubernetesScheduler::create(const QString &manifest, bool dryRun, QObject *context)
{
    return connection().ask(createQuery(m_login, manifest, dryRun), context);
}

Query<QString> KubernetesScheduler::changeQuery(Change change, const Workload &workload, bool dryRun) const
{
    Command command = changeCommand(m_login, change, workload);
    if (dryRun)
        command.arguments << "--dry-run=server";
    return kube::changeQuery(m_login, command);
}

Command KubernetesScheduler::logCommand(const Workload &workload) const
{
    return toolCommand(m_login, {"logs", workload.pod, "--namespace="_L1 + workload.project,
                                 "--container="_L1 + workload.container, "--tail=2000", "--follow"});
}

Async<QUrl> KubernetesScheduler::findAddress(const Workload &workload, QObject *context)
{
    return listings(context).address(workload);
}

Listings KubernetesScheduler::listings(QObject *context) const
{
    return {connection(), m_login, context};
}

// Only a workbench says whose it is. A plain pod belongs to everyone in its project.
bool KubernetesScheduler::isMine(const Workload &workload) const
{
    return workload.job.user.isEmpty() || m_login.user.isEmpty() || workload.job.user == m_login.user;
}

} // namespace cloister::kube
