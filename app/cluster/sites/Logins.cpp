#include "cluster/sites/Logins.h"

#include "base/Lists.h"
#include "cluster/session/Sites.h"

namespace cloister {

Logins::Logins(const Sites &sites, PrompterFor prompterFor)
    : m_sites(sites)
    , m_prompterFor(std::move(prompterFor))
{
}

void Logins::start(const Site &site, const Done &done, bool attended)
{
    if (std::ranges::any_of(m_clusters, [&site](const auto &other) { return isSameLogin(other->site(), site); }))
        return;
    Cluster &cluster = *m_clusters.emplace_back(std::make_unique<Cluster>(site, m_sites));
    // Queued, as the cluster may be deleted or handed on.
    connect(
        &cluster, &Cluster::stateChanged, this, [this, guard = QPointer(&cluster), done] { follow(guard, done); },
        Qt::QueuedConnection);
    cluster.open(attended ? m_prompterFor(cluster) : Prompter());
}

void Logins::cancelAll()
{
    m_clusters.clear();
}

QStringList Logins::siteNames() const
{
    return transformed(m_clusters, [](const auto &cluster) { return cluster->site().name; });
}

void Logins::follow(const Cluster *cluster, const Done &done)
{
    const auto found = std::ranges::find(m_clusters, cluster, &std::unique_ptr<Cluster>::get);
    if (found == m_clusters.end() || (*found)->state() == Cluster::State::Connecting)
        return;
    std::unique_ptr<Cluster> settled = std::move(*found);
    m_clusters.erase(found);
    settled->disconnect(this);
    if (const auto failure = settled->failure())
        done(fail(*failure));
    else
        done(std::move(settled));
}

} // namespace cloister
