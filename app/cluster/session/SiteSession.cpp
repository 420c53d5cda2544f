#include "cluster/session/SiteSession.h"

#include "cluster/session/Sites.h"
#include "model/LoginFailure.h"
#include "model/LoginNotices.h"
#include "schedulers/registry/Registry.h"
#include "store/PolicyFile.h"
#include "tools/accelerators/VendorTools.h"
#include "tools/system/Machine.h"

namespace cloister {

SiteSession::SiteSession(Site site, const Sites &sites, Identity identity)
    : m_site(std::move(site))
    , m_sites(sites)
    , m_identity(std::move(identity))
    , m_connection(sites.hostFactory())
    , m_activity(m_connection)
    , m_hostLoad([this](QObject *context) { return m_connection.ask(machine::loadQuery(ipuRules()), context); })
    , m_ipuPod([this](QObject *context) {
        return hasIpuPod() ? m_connection.ask(graphcore::podQuery(ipuRules()), context) : answerSoon<IpuPod>(context);
    })
{
    chooseScheduler();
    connect(&m_connection, &Connection::opened, this, [this] { launch(finishLogin()); });
    connect(&m_connection, &Connection::closed, this, [this](const Failure &why) {
        // A login that was given up at a prompt has its reason already.
        setState(State::Offline, m_state == State::Connecting ? m_failure.value_or(why) : why);
    });
}

void SiteSession::open(const Prompter &prompter)
{
    setState(State::Connecting);
    m_neededAnswers = m_serverForwards = false;
    m_connection.open(m_site, [this, prompter](const Prompt &prompt, const auto &reply) {
        m_neededAnswers |= needsUser(prompt);
        if (prompter) {
            prompter(prompt, reply);
            return;
        }
        // A notice counts too, as it may be of a push to the user's phone. A busy server has its own failure.
        if (!prompt.isBusyNotice)
            m_failure = loginFailure(Failure::Kind::NotLoggedIn,
                                     tr("Logging in to %1 needs an answer from you.").arg(m_site.name));
        declinePrompt(prompt, reply);
    });
}

Task<> SiteSession::awaitLogin(QObject *context) const
{
    while (m_state == State::Connecting)
        co_await nextSignal(this, &SiteSession::stateChanged, context);
}

void SiteSession::adoptSite(const Site &site)
{
    // Workbenches are set up with the session, and a pack's rules are not a site file's to change.
    if (m_site.isKubernetes() || site.isKubernetes() || m_site.workshop)
        return;
    m_site = site.reachedAs(m_site);
    chooseScheduler();
    setState(m_state, m_failure);
    emit siteAdopted();
}

void SiteSession::poll(Feed &feed, Polling rate, int PollCosts::*cost)
{
    const auto followState = [this, &feed, rate] {
        if (rate != Polling::OnRequest)
            feed.setInterval(std::max<Seconds>(rate == Polling::Seldom ? 10min : 0min, pollInterval()),
                             m_policy.shortestInterval);
        feed.setOnline(isOnline());
    };
    followState();
    connect(this, &SiteSession::stateChanged, &feed, followState);
    if (!cost || m_site.isSimulated())
        return;

    const auto followCost = [this, &feed, cost] { m_budget.setRequests(feed, scheduler().pollCosts().*cost); };
    followCost();
    connect(this, &SiteSession::stateChanged, &feed, followCost);
    connect(this, &SiteSession::pollCostsChanged, &feed, followCost);
}

bool SiteSession::hasIpuPod() const
{
    const bool isOwnHost = !m_identity.hasScheduler() && !m_site.ipu.sdkFolder.isEmpty();
    return !m_site.isKubernetes() && (m_identity.reachesIpus || !m_site.ipu.vipuHost.isEmpty() || isOwnHost);
}

IpuRules SiteSession::ipuRules() const
{
    IpuRules rules = m_site.ipu;
    rules.sdkFolder = fillPlaceholders(
        rules.sdkFolder,
        {{"user", m_identity.user}, {"home", m_identity.home}, {"arch", m_identity.arch}, {"project", "*"}});
    return rules;
}

bool SiteSession::isConnectedTo(const Node &node) const
{
    return node.name.section(u'.', 0, 0) == m_identity.shortHostName();
}

bool SiteSession::isOnVisualisationNode() const
{
    const auto here = std::ranges::find_if(m_site.nodes, [this](const Node &node) { return isConnectedTo(node); });
    return here != m_site.nodes.end() ? here->role == Node::Role::Visualisation : m_site.access == Site::Access::Local;
}

Async<HostLoad> SiteSession::probeHost(const Node &node, QObject *context)
{
    return m_connection.ask(machine::loadQuery(ipuRules(), node.address.isEmpty() ? node.name : node.address), context);
}

Command SiteSession::onHost(const QString &name, const Command &command) const
{
    if (name.isEmpty() || name == u"localhost" || isConnectedTo({.name = name}))
        return command;
    const auto known = std::ranges::find(m_site.nodes, name, &Node::name);
    return command.onHost(known != m_site.nodes.end() && !known->address.isEmpty() ? known->address : name);
}

Async<void> SiteSession::checkForwarding(QObject *context)
{
    if (!m_policy.tunnels)
        co_return fail(m_policy.refusal(Policy::Rule::Tunnels));
    // ssh does not tell a forbidden tunnel from one that leads nowhere, so this one leads to the server itself.
    for (const QString &address : distinct({m_identity.sshServer.value(0), u"localhost"_s})) {
        if (m_site.access != Site::Access::Ssh || m_serverForwards || co_await tunnelOpens(address, context)) {
            m_serverForwards = true;
            co_return co_await scheduler().checkForwarding(context);
        }
    }
    if (!isOnline())
        co_return fail({"ssh", tr("The connection was lost.")});
    co_return fail({.source = "ssh",
                    .message = tr("%1 does not allow port forwarding, which apps and forwarded ports need.")
                                   .arg(m_identity.shortHostName()),
                    .advice = tr("That is the site's rule. Ask its help desk how you "
                                 "should reach a program in a job."),
                    .kind = Failure::Kind::MissingPermission});
}

Task<bool> SiteSession::tunnelOpens(QString address, QObject *context)
{
    Process *tunnel = m_connection.start({.program = "tunnel",
                                          .arguments = {address, m_identity.sshServer.value(1, "22")},
                                          .mode = Command::Mode::Tunnel},
                                         context);
    Awaited<bool> opens(context);
    connect(tunnel, &Process::output, context, [tell = opens.callback()] { tell(true); });
    connect(tunnel, &Process::finished, context,
            [tell = opens.callback()](const Exit &exit) { tell(exit.succeeded()); });
    const bool hasOpened = co_await opens;
    tunnel->deleteLater();
    co_return hasOpened;
}

QString SiteSession::storageKey() const
{
    return m_identity.user + u'@' + (m_site.hasFile || m_site.access == Site::Access::Local ? m_site.id : m_site.name);
}

void SiteSession::reportStored(const Result<void> &result)
{
    if (result || m_reportedFiles.contains(result.error().source))
        return;
    m_reportedFiles << result.error().source;
    emit storedFileFailed(result.error());
}

Task<> SiteSession::finishLogin()
{
    const auto identified = co_await identify();
    if (!m_connection.isOpen())
        co_return;
    if (identified) {
        setState(State::Online);
    } else {
        m_connection.close();
        setState(State::Offline, identified.error());
    }
}

Async<void> SiteSession::identify()
{
    const auto identity = co_await m_connection.ask(machine::identityQuery(schedulerProbes()), this);
    if (!identity)
        co_return fail(identity.error());
    m_identity = *identity;
    m_policy = identity->policyFile ? store::parsePolicyFile(*identity->policyFile) : Policy();

    recogniseSite({});
    if (!m_site.hasFile && takesJobs())
        recogniseSite((co_await scheduler().fetchClusterName(this)).value_or(QString()));
    co_return co_await scheduler().logIn(this);
}

void SiteSession::recogniseSite(const QString &clusterName)
{
    const bool isBareHost = !m_site.hasFile && capabilities().usesHost;
    if (const auto known = isBareHost ? m_sites.catalogue().match(m_identity.hostName, clusterName) : std::nullopt)
        m_site = known->reachedAs(m_site);
    chooseScheduler();
}

void SiteSession::chooseScheduler()
{
    const SchedulerType &type = schedulerTypeFor(m_site, m_identity, m_identity.acceleratorKind || hasIpuPod());
    m_schedulerId = type.id;
    if (m_schedulers.contains(type.id))
        return;
    m_schedulers[type.id] =
        type.make({m_connection, m_site, m_identity, std::bind_front(&SiteSession::readHost, this)});
    connect(&scheduler(), &Scheduler::pollCostsChanged, this, &SiteSession::pollCostsChanged);
}

Async<std::pair<HostLoad, IpuPod>> SiteSession::readHost(QObject *context)
{
    const QList<Feed *> feeds{&m_hostLoad, &m_ipuPod};
    co_await fetchAll(feeds, context);
    co_return m_hostLoad.lastAnswer().map(
        [this](const HostLoad &load) { return std::pair(load, m_ipuPod.lastAnswer().value_or(IpuPod())); });
}

void SiteSession::setState(State state, const std::optional<Failure> &failure)
{
    m_state = state;
    m_failure = failure;
    m_budget.forgetStrain();
    for (Feed *feed : std::initializer_list<Feed *>{&m_hostLoad, &m_ipuPod}) {
        // Where the host is the only node, each poll of the nodes fetches these already.
        feed->setInterval(capabilities().hasJobs ? pollInterval() : 0s, m_policy.shortestInterval);
        feed->setOnline(isOnline());
    }
    emit stateChanged();
}

} // namespace cloister
