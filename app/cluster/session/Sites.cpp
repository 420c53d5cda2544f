#include "cluster/session/Sites.h"

#include "model/Workshop.h"
#include "remote/ThisComputer.h"
#include "store/KeptPacks.h"
#include "store/RecipeFiles.h"
#include "store/Settings.h"
#include "store/SiteCatalogue.h"

namespace cloister {

Sites::Sites(HostFactory hostFactory)
    : m_hostFactory(std::move(hostFactory))
    , m_catalogue(std::make_unique<store::SiteCatalogue>(store::SiteCatalogue::load()))
{
}

Sites::~Sites() = default;

void Sites::reread() const
{
    m_catalogue = std::make_unique<store::SiteCatalogue>(store::SiteCatalogue::load());
}

QList<Site> Sites::listed() const
{
    return m_catalogue->listed();
}

QList<Site> Sites::demos() const
{
    QList<Site> demos = listed();
    demos.removeIf([](const Site &site) { return !site.isSimulated(); });
    return demos;
}

Result<Site> Sites::resolve(const QString &typed) const
{
    return m_catalogue->resolve(typed);
}

std::optional<Site> Sites::match(const QString &hostName, const QString &clusterName) const
{
    return m_catalogue->match(hostName, clusterName);
}

QList<Failure> Sites::problems() const
{
    QList<Failure> problems = m_catalogue->problems() + store::recipeBook().problems.values();
    if (const auto settings = store::Settings::load(); !settings)
        problems << settings.error();
    for (const QString &path : store::keptPackPaths()) {
        if (const auto pack = resolve(path); !pack)
            problems << pack.error();
    }
    return problems;
}

bool Sites::isOnACluster()
{
    return hasLocalSlurm();
}

QStringList Sites::recent()
{
    return store::Settings::load().value_or(store::Settings()).recentSites;
}

Result<void> Sites::remember(const QString &typed)
{
    return store::Settings::update([&](store::Settings &settings) {
        constexpr qsizetype kept = 6;
        settings.recentSites.removeAll(typed);
        settings.recentSites = (QStringList{typed} + settings.recentSites).mid(0, kept);
    });
}

bool Sites::isFirstStart()
{
    return !store::Settings::areStored();
}

Result<void> Sites::rememberStart()
{
    return store::Settings::update([](store::Settings &) {});
}

bool isSameLogin(const Site &left, const Site &right)
{
    const auto route = [](const Site &site) {
        return std::tuple(site.access, site.access == Site::Access::Ssh ? site.destination : QString(),
                          site.isKubernetes(), site.kubernetes.context, site.kubernetes.project);
    };
    // A pack that its trainer has corrected must not lead back to the old one.
    if (left.workshop && right.workshop ? *left.workshop != *right.workshop : left.workshop != right.workshop)
        return false;
    // A bare host may turn out to be a known site, but two site files are two sites.
    return route(left) == route(right) && (!left.hasFile || !right.hasFile || left.id == right.id);
}

} // namespace cloister
