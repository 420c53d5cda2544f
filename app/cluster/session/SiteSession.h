#pragma once

#include "cluster/feeds/Feed.h"
#include "cluster/session/ActivityLog.h"
#include "schedulers/Scheduler.h"

#include <map>

namespace cloister {

class Sites;

// One login to a site: its connection, who the user is there, its rules and its scheduler.
class SiteSession : public QObject
{
    Q_OBJECT

public:
    enum class State { Offline, Connecting, Online };
    enum class Polling { OnRequest, Often, Seldom };
    enum class Change { Jobs, Environments, Sdks };

    // `identity` stands in until a login gives the real one.
    SiteSession(Site site, const Sites &sites, Identity identity = {});

    // Also logs in again after the connection was lost. With an empty prompter the login is unattended: it is given
    // up at the first prompt, and failure() says that it needs the user.
    void open(const Prompter &prompter);

    // Ends once the login that is under way, if any, has succeeded or failed.
    Task<> awaitLogin(QObject *context) const;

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
    Connection &connection() { return m_connection; }
    const ActivityLog &activity() const { return m_activity; }

    // The site file's, or else the one that the host has. Ask anew each time: a login or a site file may change it.
    Scheduler &scheduler() const { return *m_schedulers.at(m_schedulerId); }
    QString schedulerId() const { return m_schedulerId; }
    Capabilities capabilities() const { return scheduler().capabilities(); }
    // Whether a job form can be submitted here.
    bool takesJobs() const { return capabilities().takesScripts && scheduler().isInstalled(); }

    // The longer of the site file's and the policy's.
    Seconds pollInterval() const { return std::max(m_site.pollInterval, m_policy.pollInterval); }
    const PollBudget &budget() const { return m_budget; }
    // Keeps a feed online with the site, and within its policy. One with a `cost` shares the scheduler's budget.
    void poll(Feed &feed, Polling rate, int PollCosts::*cost = nullptr);
    // Has the feeds of that kind catch up with something that the user did.
    void expectChange(Change what) { emit changeExpected(what); }

    // The connected host itself
    FeedOf<HostLoad> &hostLoad() { return m_hostLoad; }
    FeedOf<IpuPod> &ipuPod() { return m_ipuPod; }
    // Whether ipuPod() has anything to ask.
    bool hasIpuPod() const;
    // The site's, with its folder as a pattern for the shell.
    IpuRules ipuRules() const;
    bool isConnectedTo(const Node &node) const;
    bool isOnVisualisationNode() const;
    // Looks at another login or visualisation node. Only ever on the user's request.
    Async<HostLoad> probeHost(const Node &node, QObject *context);

    // That command where it runs on the named host, which may be the connected one.
    Command onHost(const QString &name, const Command &command) const;
    // Fails if the site's policy, its SSH server or its scheduler forbids forwarding. Apps and ports are reached
    // without any of their features, so their decision has to be asked for.
    Async<void> checkForwarding(QObject *context);

    // What is kept on this computer about this login is filed under this.
    QString storageKey() const;
    // Tells the user, once for each file, that it is damaged or could not be saved. The work goes on without it.
    void reportStored(const Result<void> &result);

signals:
    void stateChanged();
    void pollCostsChanged();
    void changeExpected(cloister::SiteSession::Change what);
    void siteAdopted();
    void storedFileFailed(const Failure &why);

private:
    Task<> finishLogin();
    Async<void> identify();
    Task<bool> tunnelOpens(QString address, QObject *context);
    void recogniseSite(const QString &clusterName);
    void chooseScheduler();
    Async<std::pair<HostLoad, IpuPod>> readHost(QObject *context);
    void setState(State state, const std::optional<Failure> &failure = {});

    Site m_site;
    const Sites &m_sites;
    Identity m_identity;
    Connection m_connection;
    ActivityLog m_activity;
    std::map<QString, std::unique_ptr<Scheduler>> m_schedulers; // An earlier one may still be fetching
    QString m_schedulerId;
    State m_state = State::Offline;
    std::optional<Failure> m_failure;
    Policy m_policy;
    PollBudget m_budget;
    bool m_neededAnswers = false;
    bool m_serverForwards = false; // As seen in this login
    QStringList m_reportedFiles;
    FeedOf<HostLoad> m_hostLoad;
    FeedOf<IpuPod> m_ipuPod;
};

} // namespace cloister
