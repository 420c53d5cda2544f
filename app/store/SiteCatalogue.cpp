#include "store/SiteCatalogue.h"

#include "model/Text.h"
#include "store/JsonFile.h"
#include "store/SiteFile.h"

#include <QDir>
#include <QRegularExpression>

namespace cloister::store {

SiteCatalogue SiteCatalogue::load()
{
    SiteCatalogue catalogue;
    catalogue.m_sites.insert(
        "local", {.id = "local", .name = Tr::tr("This machine"), .access = Site::Access::Local, .listed = false});
    for (const QString &folder : {u":/sites"_s, QString(configFolder() + "/sites"_L1)}) {
        for (const QFileInfo &file : QDir(folder).entryInfoList({"*.json"}, QDir::Files)) {
            const QString id = file.completeBaseName().toLower();
            if (const auto site = readSiteFile(file.filePath()))
                catalogue.m_sites.insert(id, *site);
            else
                catalogue.m_problems.insert(id, site.error());
        }
    }
    return catalogue;
}

QList<Site> SiteCatalogue::listed() const
{
    QList<Site> sites = m_sites.values();
    sites.removeIf([](const Site &site) { return !site.listed; });
    return sites;
}

Result<Site> SiteCatalogue::resolve(const QString &typed) const
{
    static const QRegularExpression destination(
        R"(\A(ssh://)?([^\s\x00-\x1f-][^\s\x00-\x1f]*@)?[\w\[:][\w.:%\[\]+-]*\z)");
    // People paste the command that they know.
    const QString text = typed.trimmed().remove(QRegularExpression("^ssh +"));
    const bool isPath = text.contains(u'/') && !text.startsWith("ssh://"_L1);
    if (isPath || text.endsWith(".json"_L1, Qt::CaseInsensitive))
        return readSiteFile(text.startsWith("~/"_L1) ? QDir::homePath() + text.sliced(1) : text);

    const QString host = text.section(u'@', -1);
    if (m_problems.contains(host.toLower()))
        return fail(m_problems[host.toLower()]);
    if (const auto found = m_sites.find(host.toLower()); found != m_sites.end()) {
        Site site = *found;
        if (host != text && site.access == Site::Access::Ssh)
            site.destination = text.chopped(host.size()) + site.destination.section(u'@', -1);
        return site;
    }
    if (!destination.match(text).hasMatch() || text.startsWith("kube:"_L1)) {
        return fail({.source = "site",
                     .message = Tr::tr("“%1” is not a site, a site file or a host.").arg(excerpt(typed)),
                     .advice = Tr::tr("Write it as you would for ssh, such as ada@login.example.org.")});
    }

    static const QRegularExpression withPort(R"(\A[^:]+:\d+\z)");
    const Site route{
        .id = text, .name = host, .destination = withPort.match(text).hasMatch() ? "ssh://"_L1 + text : text};
    const auto known = match(host);
    return known ? known->reachedAs(route) : route;
}

std::optional<Site> SiteCatalogue::match(const QString &hostName, const QString &clusterName) const
{
    for (const Site &site : m_sites) {
        if (site.listed && !site.isSimulated() && site.matches(hostName, clusterName))
            return site;
    }
    return std::nullopt;
}

} // namespace cloister::store
