#include "cluster/Cluster.h"

#include "base/Text.h"
#include "cluster/HostBackend.h"
#include "cluster/Inventory.h"
#include "cluster/PollPlan.h"
#include "cluster/SlurmBackend.h"
#include "cluster/feeds/Fetching.h"
#include "cluster/kubernetes/Session.h"
#include "cluster/sites/Sites.h"
#include "model/LoginFailure.h"
#include "model/LoginNotices.h"
#include "model/Snapshot.h"
#include "schedulers/slurm/Accounts.h"
#include "schedulers/slurm/History.h"
#include "schedulers/slurm/Nodes.h"
#include "schedulers/slurm/Partitions.h"
#include "store/PolicyFile.h"
#include "store/RecipeFiles.h"
#include "tools/accelerators/Vipu.h"
#include "tools/software/Conda.h"
#include "tools/software/Modules.h"
#include "tools/software/Poplar.h"
#include "tools/system/Machine.h"

#include <utility>

namespace cloister {

Cluster::Cluster(Site site, const Sites &sites, QObject *parent)
    : QObject(parent)
    , m_site(std::move(site))
    , m_sites(sites)
    , m_connection(sites.hostFactory())
    , m_activity(m_connection)
    , m_slurm(std::make_unique<SlurmBackend>(*this))
    , m_host(std::make_unique<HostBackend>(*this))
    , m_nodes([this](QObject *context, const auto &done) { backend().fetchNodes(context, done); })
    , m_partitions(
          [this](QObject *context, const auto &done) { m_slurm->ask(slurm::partitionsQuery(), context, done); })
    , m_myJobs([this](QObject *context, const auto &done) { backend().fetchMyJobs(context, done); })
    , m_allJobs([this](QObject *context, const auto &done) { backend().fetchAllJobs(context, done); })
    , m_associations([this](QObject *context, const auto &done) {
        m_slurm->ask(slurm::associationsQuery(m_identity.user), context, done);
    })
    , m_environments([this](QObject *context, const auto &done) {
        const auto query = conda::environmentsQuery(choices());
        m_environmentPlaces = query.command.arguments;
        m_connection.ask(query, context, done);
    })
    , m_hostLoad([this](QObject *context, const auto &done) {
        m_connection.ask(machine::loadQuery(ipuRules()), context, done);
    })
    , m_qos([this](QObject *context, const auto &done) { m_slurm->ask(slurm::qosQuery(), context, done); })
    , m_fairShares([this](QObject *context, const auto &done) { m_slurm->ask(slurm::fairShareQuery(), context, done); })
    , m_history([this](QObject *context, const auto &done) {
        m_slurm->fetchJobs(slurm::historyQuery(m_identity.user, m_historyDays), context, done);
    })
    , m_modules([this](QObject *context, const auto &done) { m_connection.ask(lmod::availableQuery(), context, done); })
    , m_sdks([this](QObject *context, const auto &done) {
        if (m_kubernetes)
            answerSoon(context, done);
        else
            m_connection.ask(poplar::sdksQuery(choices()), context, done);
    })
    , m_ipuPod([this](QObject *context, const auto &done) {
        if (hasIpuPod())
            m_connection.ask(graphcore::podQuery(ipuRules()), context, done);
        else
            answerSoon(context, done);
    })
{
    if (m_site.isKubernetes()) {
        m_kubernetes = std::make_unique<kube::Session>(m_connection, m_site);
        connect(m_kubernetes.get(), &kube::Session::projectChanged, &m_myJobs, &Feed::forget);
    }
    connect(&m_connection, &Connection::opened, this, &Cluster::identify);
    connect(&m_connection, &Connection::closed, this, [this](const Failure &why) {
        // A login that was given up at a prompt has its reason already.
        setState(State::Offline, m_state == State::Connecting ? m_failure.value_or(why) : why);
    });
    connect(&m_myJobs, &Feed::changed, this, &Cluster::followRunningJobs);
    followEnvironments();
}

Cluster::Cluster(const Site &site, const Snapshot &snapshot, const Sites &sites)
    : Cluster(Site{.id = site.id,
                   .name = snapshot.siteName,
                   .scheduler = snapshot.hasScheduler ? Site::Scheduler::Slurm : Site::Scheduler::None},
              sites)
{
    m_identity = {.user = snapshot.user, .hostName = snapshot.hostName};
    m_nodes.restore(snapshot.nodes, snapshot.time);
    m_myJobs.restore(snapshot.jobs, snapshot.time);
}

Cluster::~Cluster() = default;

void Cluster::open(const Prompter &prompter)
{
    setState(State::Connecting);
    m_neededAnswers = false;
    m_connection.open(m_site, [this, prompter](const Prompt &prompt, const auto &reply) {
        m_neededAnswers |= needsUser(prompt);
        if (prompter) {
            prompter(prompt, reply);
            return;
        }
        // A notice counts too, as it may be of a push to the user's phone. A busy server has its own failure.
        if (!prompt.isBusyNotice)
            m_failure = loginFailure(Failure::Kind::NotLoggedIn,
                                     tr("Signing in to %1 needs an answer from you.").arg(m_site.name));
        declinePrompt(prompt, reply);
    });
}

void Cluster::adoptSite(const Site &site)
{
    // A session is made with the cluster, and a pack's rules are not a site file's to change.
    if (m_kubernetes || site.isKubernetes() || m_site.workshop)
        return;
    m_site = site.reachedAs(m_site);
    m_nodes.expire();
    m_environments.expire();
    setState(m_state, m_failure);
    emit siteAdopted();
}

Site::Scheduler Cluster::scheduler() const
{
    // A host with neither Slurm nor accelerators is most likely a login node that lacks a module.
    const bool expectsSlurm = m_identity.hasSlurm || !m_site.partitions.isEmpty() || !m_site.clusterNames.isEmpty()
                              || (!m_identity.acceleratorKind && !hasIpuPod());
    return m_site.scheduler.value_or(expectsSlurm ? Site::Scheduler::Slurm : Site::Scheduler::None);
}

Accelerator::Kind Cluster::acceleratorKind() const
{
    QList<Accelerator> sums = sumAccelerators(m_nodes.value());
    sums.removeIf([](const Accelerator &sum) { return sum.kind == Accelerator::Kind::Slice; });
    if (!sums.isEmpty())
        return std::ranges::max(sums, {}, &Accelerator::total).kind;
    return m_identity.acceleratorKind.value_or(hasIpuPod() ? Accelerator::Kind::Ipu : Accelerator::Kind::Gpu);
}

bool Cluster::hasIpuPod() const
{
    const bool isOwnHost = !m_identity.hasSlurm && !m_site.ipu.sdkFolder.isEmpty();
    return !m_site.isKubernetes() && (m_identity.reachesIpus || !m_site.ipu.vipuHost.isEmpty() || isOwnHost);
}

IpuRules Cluster::ipuRules() const
{
    IpuRules rules = m_site.ipu;
    rules.sdkFolder = fillPlaceholders(
        rules.sdkFolder,
        {{"user", m_identity.user}, {"home", m_identity.home}, {"arch", m_identity.arch}, {"project", "*"}});
    return rules;
}

QList<Node> Cluster::knownNodes() const
{
    return m_nodes.hasData() ? m_nodes.value() : withSiteNodes({});
}

QList<Node> Cluster::withSiteNodes(const QList<Node> &found) const
{
    QList<Node> nodes = mergeNodes(found, m_site);
    for (Node &node : nodes)
        node.isStandalone = scheduler() == Site::Scheduler::None;
    return nodes;
}

std::optional<Failure> Cluster::nodesCaveat() const
{
    if (m_kubernetes)
        return m_kubernetes->nodesGap();
    return m_nodes.hasData() || m_site.nodes.isEmpty() ? std::nullopt : m_nodes.failure();
}

QList<Job> Cluster::myNamedJobs() const
{
    QList<Job> jobs = m_kubernetes ? m_kubernetes->myJobs() : m_myJobs.value();
    nameJobGpus(jobs, m_nodes.value());
    return jobs;
}

Choices Cluster::choices() const
{
    QString whyNoX11;
    if (m_site.isSimulated())
        whyNoX11 = tr("The demo has no programs with windows.");
    else if (qEnvironmentVariableIsEmpty("DISPLAY"))
        whyNoX11 = tr("This computer has no X display for the windows. On macOS, install XQuartz.");
    return {.site = m_site,
            .identity = m_identity,
            .live = m_partitions.hasData(),
            .associations = m_associations.value(),
            .partitions = partitionChoices(m_partitions.value(), m_nodes.value(), m_site),
            .environments = m_environments.value(),
            .qos = m_qos.value(),
            .whyNoX11 = whyNoX11,
            .recipes = store::recipeBook(),
            .modules = m_modules.value(),
            .sdks = m_sdks.value(),
            .policy = m_policy};
}

QString Cluster::storageKey() const
{
    return m_identity.user + u'@' + (m_site.hasFile || m_site.access == Site::Access::Local ? m_site.id : m_site.name);
}

void Cluster::reportStored(const Result<void> &result)
{
    if (result || m_reportedFiles.contains(result.error().source))
        return;
    m_reportedFiles << result.error().source;
    emit storedFileFailed(result.error());
}

void Cluster::setHistoryDays(int days)
{
    if (std::exchange(m_historyDays, days) != days)
        m_history.expire();
}

bool Cluster::isConnectedTo(const Node &node) const
{
    return node.name.section(u'.', 0, 0) == m_identity.shortHostName();
}

bool Cluster::isOnVisualisationNode() const
{
    const auto here = std::ranges::find_if(m_site.nodes, [this](const Node &node) { return isConnectedTo(node); });
    return here != m_site.nodes.end() ? here->role == Node::Role::Visualisation : m_site.access == Site::Access::Local;
}

void Cluster::probeHost(const Node &node, QObject *context, const Callback<HostLoad> &done)
{
    m_connection.ask(machine::loadQuery(ipuRules(), node.address.isEmpty() ? node.name : node.address), context, done);
}

void Cluster::expectJobChanges()
{
    m_myJobs.hurry();
    m_allJobs.expire();
}

Backend &Cluster::backend() const
{
    if (m_kubernetes)
        return *m_kubernetes;
    return scheduler() == Site::Scheduler::None ? *m_host : *m_slurm;
}

void Cluster::identify()
{
    m_connection.ask(machine::identityQuery(), this, [this](const Result<Identity> &identity) {
        if (!m_connection.isOpen())
            return;
        if (!identity) {
            m_connection.close();
            setState(State::Offline, identity.error());
            return;
        }
        m_identity = *identity;
        m_policy = identity->policyFile ? store::parsePolicyFile(*identity->policyFile) : Policy();
        m_slurm->forgetFederation();
        if (m_kubernetes)
            joinKubernetes();
        else
            recogniseSite();
    });
}

void Cluster::joinKubernetes()
{
    m_kubernetes->logIn([this](const Result<void> &joined) {
        if (!m_connection.isOpen())
            return;
        if (!joined)
            m_connection.close();
        setState(joined ? State::Online : State::Offline, joined ? std::nullopt : std::optional(joined.error()));
    });
}

void Cluster::recogniseSite()
{
    const auto adopt = [this](const QString &clusterName) {
        if (const auto known = m_site.hasFile ? std::nullopt : m_sites.match(m_identity.hostName, clusterName))
            m_site = known->reachedAs(m_site);
    };
    adopt({});
    if (m_site.hasFile || !m_identity.hasSlurm) {
        setState(State::Online);
        return;
    }
    m_connection.ask(slurm::clusterNameQuery(), this, [this, adopt](const Result<QString> &name) {
        adopt(name.value_or(QString()));
        if (m_connection.isOpen())
            setState(State::Online);
    });
}

void Cluster::setState(State state, const std::optional<Failure> &failure)
{
    m_state = state;
    m_failure = failure;
    planIntervals(*this);
    m_budget.forgetStrain();
    planRequests(*this);
    emit stateChanged();
}

void Cluster::followEnvironments()
{
    connect(&m_environments, &Feed::changed, this, [this] {
        const bool isBuilding =
            std::ranges::count(m_environments.value(), Environment::State::Building, &Environment::state) > 0;
        if (isBuilding && !m_nextEnvironmentLook.isActive())
            m_nextEnvironmentLook.start(std::max(std::min<Seconds>(30s, m_site.pollInterval), m_policy.pollInterval));
    });
    m_nextEnvironmentLook.setSingleShot(true);
    m_nextEnvironmentLook.callOnTimeout(&m_environments, &Feed::expire);
    // The site's places are named after accounts and architectures, which may come in after the first listing.
    for (const Feed *feed : std::initializer_list<const Feed *>{&m_associations, &m_partitions, &m_nodes}) {
        connect(
            feed, &Feed::changed, this,
            [this] {
                if ((m_environments.hasData() || m_environments.isLoading())
                    && conda::environmentsQuery(choices()).command.arguments != m_environmentPlaces)
                    m_environments.expire();
            },
            Qt::SingleShotConnection);
    }
}

// The free figures and the other list catch up at once with what the user did. Jobs that start and end by
// themselves wait for the next poll, or a busy array would double the load.
void Cluster::followRunningJobs()
{
    QStringList running;
    for (const Job &job : m_myJobs.value()) {
        if (job.isRunning())
            running << job.id;
    }
    running.sort();
    if (m_runningJobs && running != m_runningJobs && m_myJobs.isHurried()) {
        m_nodes.expire();
        m_allJobs.expire();
    }
    const qsizetype countBefore = std::exchange(m_jobCount, m_myJobs.value().size());
    if (m_runningJobs && (running != m_runningJobs || m_jobCount != countBefore))
        m_history.expire();
    m_runningJobs = running;
}

} // namespace cloister
