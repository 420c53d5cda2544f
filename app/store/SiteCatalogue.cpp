#include "store/SiteCatalogue.h"

#include "base/Text.h"
#include "model/Destination.h"
#include "model/Kubernetes.h"
#include "store/Folders.h"
#include "store/KeptPacks.h"
#include "store/PackFile.h"
#include "store/SiteFile.h"

#include <QRegularExpression>

namespace cloister::store {

namespace {

constexpr auto kubePrefix = "kube:"_L1;

} // namespace

SiteCatalogue SiteCatalogue::load()
{
    SiteCatalogue catalogue;
    catalogue.m_sites.insert(
        "local", {.id = "local", .name = Tr::tr("This machine"), .access = Site::Access::Local, .listed = false});
    for (const auto &[id, file] : filesOf("sites").asKeyValueRange()) {
        if (const auto site = readSiteFile(file.filePath()))
            catalogue.m_sites.insert(id, *site);
        else
            catalogue.m_problems.insert(id, site.error());
    }
    return catalogue;
}

QList<Site> SiteCatalogue::listed() const
{
    QList<Site> sites = m_sites.values();
    sites.removeIf([](const Site &site) { return !site.listed; });
    return sites;
}

std::optional<Site> SiteCatalogue::find(const QString &id) const
{
    const auto found = m_sites.find(id.toLower());
    return found != m_sites.end() ? std::optional(*found) : std::nullopt;
}

Result<Site> SiteCatalogue::resolve(const QString &typed) const
{
    static const QRegularExpression destination(
        R"(\A(ssh://)?([^\s\x00-\x1f-][^\s\x00-\x1f]*@)?[\w\[:][\w.:%\[\]+-]*\z)");
    // People paste the command that they know.
    const QString text = typed.trimmed().remove(QRegularExpression("^ssh +"));
    if (text.startsWith(kubePrefix, Qt::CaseInsensitive))
        return resolveContext(text);
    if (const bool isPack = PackAddress::parse(text).has_value(); isPack || isSiteFilePath(text)) {
        const PackAddress address = PackAddress::split(text);
        return (isPack ? readPack(address.path, *this) : readSiteFile(address.path))
            .and_then([&address](const Site &site) { return asUser(site, address.user); });
    }

    const QString host = text.section(u'@', -1);
    if (m_problems.contains(host.toLower()))
        return fail(m_problems[host.toLower()]);
    if (auto site = find(host)) {
        if (host != text && site->access == Site::Access::Ssh)
            site->destination = withUser(site->destination, text.section(u'@', 0, -2).remove("ssh://"_L1));
        return *site;
    }
    if (!destination.match(text).hasMatch()) {
        return fail({.source = "site",
                     .message = Tr::tr("“%1” is not a site, a site file or a host.").arg(excerpt(typed)),
                     .advice = Tr::tr("Write it as you would for ssh, such as ada@login.example.org.")});
    }

    const Site route{.id = text, .name = host, .destination = destinationForSsh(text)};
    const auto known = match(host);
    return known ? known->reachedAs(route) : route;
}

Result<Site> SiteCatalogue::resolveContext(const QString &text) const
{
    // A context's own name may hold any of @, : and /.
    static const QRegularExpression form(R"(\A([^\x00-\x1f]*?)(?: +in +(\S+))?(?: +via +(\S+))?\z)");
    const QRegularExpressionMatch match = form.match(text.sliced(kubePrefix.size()).left(2000));
    const QString context = match.captured(1).trimmed();
    if (!match.hasMatch() || (match.hasCaptured(2) && !kube::isProjectName(match.captured(2)))) {
        return fail({.source = "site",
                     .message = Tr::tr("“%1” does not name a Kubernetes context and project.").arg(excerpt(text)),
                     .advice = Tr::tr("Write it as kube:CONTEXT, which “in PROJECT” and “via USER@HOST” may follow.")});
    }
    const Site site{.id = text,
                    .name = context.isEmpty() ? u"Kubernetes"_s : context,
                    .scheduler = Site::kubernetesScheduler,
                    .kubernetes = {.context = context, .project = match.captured(2)}};
    return resolve(match.hasCaptured(3) ? match.captured(3) : u"local"_s).map(std::bind_front(&Site::reachedAs, site));
}

std::optional<Site> SiteCatalogue::match(const QString &hostName, const QString &clusterName) const
{
    for (const Site &site : m_sites) {
        if (site.listed && !site.isSimulated() && !site.isKubernetes() && site.matches(hostName, clusterName))
            return site;
    }
    return std::nullopt;
}

bool isSiteFilePath(const QString &typed)
{
    const QString text = typed.trimmed();
    // A context may be reached "via" a site file.
    if (text.startsWith(kubePrefix, Qt::CaseInsensitive))
        return text.contains(" via "_L1) && isSiteFilePath(text.section(u' ', -1));
    return (text.contains(u'/') && !text.contains("ssh://"_L1)) || text.endsWith(".json"_L1, Qt::CaseInsensitive);
}

QString withUser(const QString &destination, const QString &user)
{
    const QString scheme = destination.startsWith("ssh://"_L1) ? u"ssh://"_s : QString();
    const QString host = destination.sliced(scheme.size()).section(u'@', -1);
    return scheme + (user.isEmpty() ? host : user + u'@' + host);
}

Result<Site> asUser(Site site, const QString &user)
{
    static const QRegularExpression userName(R"(\A(\w[\w.@\\+-]*)?\z)");
    if (!userName.match(user).hasMatch()) {
        return fail({.source = "site",
                     .message = Tr::tr("“%1” is not a user name.").arg(excerpt(user)),
                     .advice = Tr::tr("Give the one that the site gave you, such as ada.")});
    }
    if (!user.isEmpty() && site.access == Site::Access::Ssh)
        site.destination = withUser(site.destination, user);
    return site;
}

} // namespace cloister::store
