#include "cluster/session/Sites.h"

#include "model/Workshop.h"
#include "remote/ssh/ConfiguredHosts.h"
#include "remote/system/LocalTools.h"
#include "store/AppFiles.h"
#include "store/KeptPacks.h"
#include "store/RecipeFiles.h"
#include "store/Settings.h"

namespace cloister {

QList<Site> Sites::demos() const
{
    QList<Site> demos = listed();
    demos.removeIf([](const Site &site) { return !site.isSimulated(); });
    return demos;
}

QList<Failure> Sites::problems() const
{
    QList<Failure> problems =
        m_catalogue.problems() + store::recipeBook().problems.values() + store::appBook().problems.values();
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

QStringList Sites::sshHosts()
{
    return configuredHosts();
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
