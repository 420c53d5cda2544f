#include "widgets/window/OpenSites.h"

#include "widgets/window/Dashboard.h"

namespace cloister {

OpenSites::OpenSites(const Sites &sites, QWidget *window)
    : m_prompts(window)
    , m_logins(sites, std::bind_front(&OpenSites::prompterFor, this))
{
}

void OpenSites::open(const Site &site, const QString &typed, const QString &page, bool attended)
{
    if (Cluster *known = m_all.find(site)) {
        emit wasOpenAlready(m_dashboards[known], page);
        signIn(*known);
        return;
    }
    const auto done = [this, site, typed, page, attended](Result<std::unique_ptr<Cluster>> cluster) {
        if (cluster) {
            adopt(std::move(*cluster), site, typed, page);
            return;
        }
        emit failed(cluster.error());
        if (attended)
            emit signInRefused(site);
    };
    m_logins.start(site, done, attended);
}

void OpenSites::signIn(Cluster &cluster)
{
    if (cluster.state() == Cluster::State::Offline)
        cluster.open(prompterFor(cluster));
}

void OpenSites::forget(Dashboard &dashboard)
{
    m_dashboards.remove(&dashboard.cluster());
    m_all.remove(dashboard.cluster());
}

QList<Dashboard *> OpenSites::dashboards() const
{
    QList<Dashboard *> ordered;
    for (const Cluster *cluster : m_all.clusters())
        ordered << m_dashboards[cluster];
    return ordered;
}

void OpenSites::adopt(std::unique_ptr<Cluster> cluster, const Site &site, const QString &typed, const QString &page)
{
    // Which context and project were meant is known only now.
    if (cluster->workbenches() && m_all.find(cluster->scheduler().siteAsReached())) {
        open(session->site(), typed, page);
        return;
    }
    // A full home folder, which is why many open Cloister, must not get in the way.
    if (!site.isSimulated())
        Sites::remember(typed);
    auto *added = new Dashboard(std::move(cluster), typed, site);
    m_dashboards.insert(&added->cluster(), added);
    m_all.add(added->cluster());
    connect(added, &Dashboard::signInRequested, this, [this, added] { signIn(added->cluster()); });
    emit opened(added, page);
}

Prompter OpenSites::prompterFor(Cluster &cluster)
{
    return m_prompter ? m_prompter : m_prompts.prompterFor(cluster);
}

} // namespace cloister
