#pragma once

#include "cluster/Backend.h"
#include "cluster/feeds/Feed.h"
#include "model/OpenShiftAi.h"
#include "remote/Connection.h"

namespace cloister::kube {

struct Listings;

// The Kubernetes side of a Cluster: its login, its project, and the feeds that only it has.
class Session : public QObject, public Backend
{
    Q_OBJECT

public:
    Session(Connection &connection, Site site);

    void logIn(const Callback<void> &done);
    const Login &login() const { return m_login; }
    // With the context and the project that it has come to.
    const Site &site() const { return m_site; }
    void setProject(const QString &project);

    void fetchNodes(QObject *context, const Callback<QList<Node>> &done) override;
    void fetchMyJobs(QObject *context, const Callback<QList<Job>> &done) override;
    void fetchAllJobs(QObject *context, const Callback<QList<Job>> &done) override;

    FeedOf<Platform> &platform() { return m_platform; }
    FeedOf<ProjectStorage> &storage() { return m_storage; }
    FeedOf<QStringList> &projects() { return m_projects; }

    // Behind one of the user's jobs, by either of its IDs.
    std::optional<Workload> workload(const QString &jobId) const;
    // The user's jobs, with the models that the nodes give their accelerators.
    QList<Job> myJobs() const;
    // Whose workbench of that name in the project it is, if it is another's.
    QString ownerOf(const QString &workbench) const;
    // Why the nodes have no free counts, and why the jobs lack workbenches.
    std::optional<Failure> nodesGap() const { return m_nodes.hidden; }
    std::optional<Failure> jobsGap() const { return m_workloads.hidden; }

    Setting setting() const;
    Listings listings(QObject *context) const;

signals:
    void projectChanged();

private:
    void checkProject(QObject *context, const Callback<void> &done) const;
    bool isMine(const Workload &workload) const;

    Connection &m_connection;
    Site m_site;
    Login m_login;
    Seen<Node> m_nodes;
    Seen<Workload> m_workloads; // Of the whole project
    FeedOf<Platform> m_platform;
    FeedOf<ProjectStorage> m_storage;
    FeedOf<QStringList> m_projects;
};

} // namespace cloister::kube
