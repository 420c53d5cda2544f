#include "cluster/Sites.h"

#include "store/Settings.h"
#include "store/SiteCatalogue.h"

namespace cloister {

Sites::Sites(HostFactory hostFactory)
    : m_hostFactory(std::move(hostFactory))
    , m_catalogue(std::make_unique<store::SiteCatalogue>(store::SiteCatalogue::load()))
{
}

Sites::~Sites() = default;

QList<Site> Sites::listed() const
{
    return m_catalogue->listed();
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
    QList<Failure> problems = m_catalogue->problems();
    if (const auto settings = store::Settings::load(); !settings)
        problems << settings.error();
    return problems;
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

} // namespace cloister
