#pragma once

#include "cluster/ActivityLog.h"
#include "cluster/feeds/Feed.h"
#include "model/Forms.h"
#include "model/IpuPod.h"
#include "model/Job.h"
#include "model/Sample.h"

namespace cloister {

class Backend;
class Sites;
class SlurmBackend;
struct Snapshot;
namespace kube {
class Session;
}

// One site: its connection, and what is known of it. It fetches nothing until a feed is wanted or refreshed.
class Cluster : public QObject
{
    Q_OBJECT

public:
    enum class State { Offline, Connecting, Online };

    Cluster(Site site, const Sites &sites, QObject *parent = nullptr);
    // Holds an earlier run's figures, to be looked at. It is never opened.
    Cluster(const Site &site, const Snapshot &snapshot, const Sites &sites);
    ~Cluster() override;

    // Also signs in again after the connection was lost. With an empty prompter the login is unattended: it is given
    // up at the first prompt, and failure() says that it needs the user.
    void open(const Prompter &prompter);

    // Goes by a site file that was just saved for it, with no new login.
    void adoptSite(const Site &site);

    // Whether the last login asked for a password, a code or a passphrase.
    bool neededAnswers() const { return m_neededAnswers; }

    State state() const { return m_state; }
    bool isOnline() const { return m_state == State::Online; }
    std::optional<Failure> failure() const { return m_failure; }
    const Site &site() const { return m_site; }
    const Identity &identity() const { return m_identity; }
    // Read anew at each login.
    const Policy &policy() const { return m_policy; }
    // The longer of the site file's and the policy's.
    Seconds pollInterval() const { return std::max(m_site.pollInterval, m_policy.pollInterval); }
    PollBudget &budget() { return m_budget; }
    const PollBudget &budget() const { return m_budget; }
    Connection &connection() { return m_connection; }
    const ActivityLog &activity() const { return m_activity; }
    SlurmBackend &slurm() const { return *m_slurm; }
    // Null unless the site is a Kubernetes cluster.
    kube::Session *kubernetes() const { return m_kubernetes.get(); }

    // The site file's word, or else what the host has. With None the host is the node, and Slurm's feeds are empty.
    Site::Scheduler scheduler() const;
    // What most of the site's accelerators are.
    Accelerator::Kind acceleratorKind() const;
    // Whether ipuPod() has anything to ask.
    bool hasIpuPod() const;
    // The site's, with its folder as a pattern for the shell.
    IpuRules ipuRules() const;

    FeedOf<QList<Node>> &nodes() { return m_nodes; }
    FeedOf<QList<Partition>> &partitions() { return m_partitions; }
    FeedOf<QList<Job>> &myJobs() { return m_myJobs; }
    FeedOf<QList<Job>> &allJobs() { return m_allJobs; }
    FeedOf<QList<Association>> &associations() { return m_associations; }
    FeedOf<QList<Qos>> &qos() { return m_qos; }
    FeedOf<QList<FairShare>> &fairShares() { return m_fairShares; }
    // The user's jobs of the last historyDays(), from accounting.
    FeedOf<QList<Job>> &history() { return m_history; }
    FeedOf<QList<Environment>> &environments() { return m_environments; }
    FeedOf<QList<PoplarSdk>> &sdks() { return m_sdks; }
    FeedOf<QStringList> &modules() { return m_modules; }
    FeedOf<HostLoad> &hostLoad() { return m_hostLoad; }
    FeedOf<IpuPod> &ipuPod() { return m_ipuPod; }

    // The feeds' nodes, or while Slurm has given none, the site file's.
    QList<Node> knownNodes() const;
    QList<Node> withSiteNodes(const QList<Node> &found) const;
    // What is missing from knownNodes(), if there are any, and why.
    std::optional<Failure> nodesCaveat() const;
    // With their accelerators' models, though the jobs may have come in before the nodes that tell those.
    QList<Job> myNamedJobs() const;
    Choices choices() const;
    // What is kept on this computer about this login is filed under this.
    QString storageKey() const;
    // Tells the user, once for each file, that it is damaged or could not be saved. The work goes on without it.
    void reportStored(const Result<void> &result);

    int historyDays() const { return m_historyDays; }
    void setHistoryDays(int days);
    bool isConnectedTo(const Node &node) const;
    bool isOnVisualisationNode() const;

    // Looks at another login or visualisation node. Only ever on the user's request.
    void probeHost(const Node &node, QObject *context, const Callback<HostLoad> &done);

    // Has the job lists catch up soon with something that the user did.
    void expectJobChanges();

signals:
    void stateChanged();
    void siteAdopted();
    void storedFileFailed(const Failure &why);

private:
    Backend &backend() const;
    void identify();
    void joinKubernetes();
    void recogniseSite();
    void setState(State state, const std::optional<Failure> &failure = {});
    void followEnvironments();
    void followRunningJobs();

    Site m_site;
    const Sites &m_sites;
    Connection m_connection;
    ActivityLog m_activity;
    std::unique_ptr<SlurmBackend> m_slurm;
    std::unique_ptr<Backend> m_host;
    std::unique_ptr<kube::Session> m_kubernetes;
    State m_state = State::Offline;
    std::optional<Failure> m_failure;
    Identity m_identity;
    Policy m_policy;
    PollBudget m_budget;
    bool m_neededAnswers = false;
    std::optional<QStringList> m_runningJobs;
    qsizetype m_jobCount = 0;
    int m_historyDays = 7;
    QStringList m_reportedFiles;
    QStringList m_environmentPlaces;
    QTimer m_nextEnvironmentLook; // While one is being built

    FeedOf<QList<Node>> m_nodes;
    FeedOf<QList<Partition>> m_partitions;
    FeedOf<QList<Job>> m_myJobs;
    FeedOf<QList<Job>> m_allJobs;
    FeedOf<QList<Association>> m_associations;
    FeedOf<QList<Environment>> m_environments;
    FeedOf<HostLoad> m_hostLoad;
    FeedOf<QList<Qos>> m_qos;
    FeedOf<QList<FairShare>> m_fairShares;
    FeedOf<QList<Job>> m_history;
    FeedOf<QStringList> m_modules;
    FeedOf<QList<PoplarSdk>> m_sdks;
    FeedOf<IpuPod> m_ipuPod;
};

} // namespace cloister
