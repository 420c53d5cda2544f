#include "cluster/workbenches/Workbenches.h"

#include "base/Text.h"

namespace cloister {

Workbenches::Workbenches(WorkbenchApi &api, JobFeeds &jobs)
    : m_api(api)
    , m_jobs(jobs)
    , m_platform(std::bind_front(&WorkbenchApi::fetchPlatform, &api))
    , m_storage(std::bind_front(&WorkbenchApi::fetchStorage, &api))
    , m_projects(std::bind_front(&WorkbenchApi::fetchProjects, &api))
{
    jobs.session().poll(m_platform, Session::Polling::Seldom);
    jobs.session().poll(m_storage, Session::Polling::Often);
    jobs.session().poll(m_projects, Session::Polling::OnRequest);
}

void Workbenches::setProject(const QString &project)
{
    if (project == login().project)
        return;
    m_api.setProject(project);
    for (Feed *feed : settingFeeds())
        feed->forget();
}

kube::Setting Workbenches::setting() const
{
    return {login(), m_platform.value(), m_storage.value(), m_api.workbenchNames()};
}

Async<QString> Workbenches::apply(QString manifest, QObject *context)
{
    if (auto checked = co_await check(manifest, context); !checked)
        co_return checked;
    auto made = co_await m_api.create(manifest, false, context);
    expectChanges();
    m_platform.expire();
    co_return made;
}

Async<QString> Workbenches::change(Query<QString> query, QObject *context)
{
    auto report = co_await m_jobs.session().connection().ask(std::move(query), context);
    expectChanges();
    co_return report;
}

TerminalPlace Workbenches::logTerminal(const kube::Workload &workload) const
{
    return {Tr::tr("Log of %1").arg(workload.job.name), m_api.logCommand(workload), true};
}

void Workbenches::expectChanges()
{
    m_jobs.expectChanges();
    m_jobs.inventory().nodes().expire();
    m_storage.expire();
}

} // namespace cloister
