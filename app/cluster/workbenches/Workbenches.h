#pragma once

#include "cluster/jobs/JobFeeds.h"
#include "cluster/terminal/Terminals.h"
#include "schedulers/WorkbenchApi.h"

namespace cloister {

// The user's project on a site that runs workbenches: what it offers, and what can be done in it.
class Workbenches
{
public:
    Workbenches(WorkbenchApi &api, JobFeeds &jobs);

    WorkbenchApi &api() const { return m_api; }
    const kube::Login &login() const { return m_api.login(); }
    void setProject(const QString &project);

    FeedOf<kube::Platform> &platform() { return m_platform; }
    FeedOf<kube::ProjectStorage> &storage() { return m_storage; }
    FeedOf<QStringList> &projects() { return m_projects; }

    // All that a form is filled in from, and the feeds that it comes from.
    kube::Setting setting() const;
    QList<Feed *> settingFeeds() { return {&m_platform, &m_storage, &m_jobs.mine()}; }

    // The server's dry run, which changes nothing. These three give the tool's report.
    Async<QString> check(const QString &manifest, QObject *context) { return m_api.create(manifest, true, context); }
    // After a dry run, so that it makes all of its objects or none.
    Async<QString> apply(QString manifest, QObject *context);
    Async<QString> change(Query<QString> query, QObject *context);

    TerminalPlace logTerminal(const kube::Workload &workload) const;

private:
    void expectChanges();

    WorkbenchApi &m_api;
    JobFeeds &m_jobs;
    FeedOf<kube::Platform> m_platform;
    FeedOf<kube::ProjectStorage> m_storage;
    FeedOf<QStringList> m_projects;
};

} // namespace cloister
