#include "cluster/sites/AllSites.h"

#include "base/Lists.h"
#include "cluster/session/Sites.h"

namespace cloister {

namespace {

QList<Feed *> summarisedFeeds(Cluster &cluster)
{
    return {&cluster.nodes(), &cluster.myJobs()};
}

// No name is unique, so the nodes must be the same too. Two site files may add different nodes of their own.
QString clusterKeyOf(Cluster &cluster)
{
    QStringList parts{cluster.scheduler().clusterKey()};
    for (const Node &node : cluster.nodes().value()) {
        if (node.isScheduled())
            parts << node.name;
    }
    return parts.join(u' ');
}

SiteSummary summariseSite(Cluster &cluster, int key, const QString &label)
{
    const auto isStale = [&cluster](const Feed &feed) { return !cluster.isOnline() || feed.failure(); };
    const auto &nodes = cluster.nodes();
    const auto &jobs = cluster.myJobs();
    SiteSummary summary{.key = key,
                        .label = label,
                        .login = cluster.scheduler().loginText(),
                        .clusterKey = clusterKeyOf(cluster),
                        .isSimulated = cluster.site().isSimulated(),
                        .state = cluster.state(),
                        .accelerators = {sumAccelerators(nodes.value()), nodes.updated(), isStale(nodes)},
                        .jobs = {cluster.jobs().myNamedJobs(), jobs.updated(), isStale(jobs)}};

    // Offline, whatever a feed failed with is only an echo of that.
    if (!cluster.isOnline()) {
        if (const auto failure = cluster.failure())
            summary.failures << *failure;
        return summary;
    }
    for (const Feed *feed : summarisedFeeds(cluster)) {
        if (const auto failure = feed->failure())
            summary.failures << *failure;
        else if (!feed->hasData())
            summary.isLoading = true;
    }
    return summary;
}

} // namespace

void AllSites::add(Cluster &cluster)
{
    m_members << Member{++m_lastKey, &cluster};
    // The demos connect together and arrive in any order.
    std::ranges::stable_sort(m_members, {}, [](const Member &member) {
        const Site &site = member.cluster->site();
        return site.isSimulated() ? std::optional(site.id) : std::nullopt;
    });
    connect(&cluster, &Cluster::stateChanged, this, &AllSites::changed);
    for (Feed *feed : summarisedFeeds(cluster)) {
        connect(feed, &Feed::changed, this, &AllSites::changed);
        feed->setWanted(this, m_wanted);
    }
    emit changed();
}

void AllSites::remove(Cluster &cluster)
{
    m_members.removeIf([&cluster](const Member &member) { return member.cluster == &cluster; });
    cluster.disconnect(this);
    for (Feed *feed : summarisedFeeds(cluster)) {
        feed->disconnect(this);
        feed->setWanted(this, false);
    }
    emit changed();
}

QList<Cluster *> AllSites::clusters() const
{
    return transformed(m_members, &Member::cluster);
}

Cluster *AllSites::withKey(int key) const
{
    const auto found = std::ranges::find(m_members, key, &Member::key);
    return found != m_members.end() ? found->cluster : nullptr;
}

Cluster *AllSites::find(const Site &site) const
{
    const auto found = std::ranges::find_if(m_members, [&site](const Member &member) {
        return isSameLogin(member.cluster->scheduler().siteAsReached(), site);
    });
    return found != m_members.end() ? found->cluster : nullptr;
}

bool AllSites::areAllSimulated() const
{
    return std::ranges::all_of(m_members, [](const Member &member) { return member.cluster->site().isSimulated(); });
}

QString AllSites::label(const Cluster &cluster) const
{
    const QString &name = cluster.site().name;
    const bool isShared = std::ranges::any_of(m_members, [&](const Member &other) {
        return other.cluster != &cluster && other.cluster->site().name == name;
    });
    return isShared ? tr("%1 as %2").arg(name, cluster.scheduler().loginText()) : name;
}

QList<SiteSummary> AllSites::summaries() const
{
    QList<SiteSummary> summaries;
    for (const auto &[key, cluster] : m_members)
        summaries << summariseSite(*cluster, key, label(*cluster));
    return summaries;
}

void AllSites::setWanted(bool wanted)
{
    m_wanted = wanted;
    for (const Member &member : std::as_const(m_members)) {
        for (Feed *feed : summarisedFeeds(*member.cluster))
            feed->setWanted(this, wanted);
    }
}

void AllSites::refresh() const
{
    for (const Member &member : m_members) {
        for (Feed *feed : summarisedFeeds(*member.cluster)) {
            if (!feed->isLoading())
                feed->expire();
        }
    }
}

} // namespace cloister
