#include "cluster/sites/SiteSharing.h"

#include "base/Text.h"
#include "cluster/sites/PrivateText.h"
#include "remote/ssh/KnownHosts.h"

#include <QHostAddress>
#include <QRegularExpression>

namespace cloister {

namespace {

// Not as part of a longer word, nor as a placeholder, for a user who is called "user".
QRegularExpression wholeUserName(const QString &user)
{
    return QRegularExpression(u"(?<![A-Za-z0-9{])%1(?![A-Za-z0-9}])"_s.arg(QRegularExpression::escape(user)));
}

QString publicDestination(const SshConfig &config)
{
    if (config.port == 22)
        return config.hostName;
    const QString host = config.hostName.contains(u':') ? u"[%1]"_s.arg(config.hostName) : config.hostName;
    return u"ssh://%1:%2"_s.arg(host, QString::number(config.port));
}

void shareRoute(SiteDraft &draft, const SshConfig &config, QStringList &notes)
{
    QStringList patterns = splitWords(draft.value("host_patterns"));
    patterns.removeAll(draft.value("host").section(u'@', -1));
    draft.setValue("host_patterns", patterns.join(u' '));
    draft.setValue("host", publicDestination(config));

    QStringList fingerprints = splitWords(draft.value("fingerprints"));
    for (const HostKey &key : KnownHosts::lookUp(config).value_or(KnownHosts()).trustedKeys())
        fingerprints << key.fingerprint();
    fingerprints.removeDuplicates();
    draft.setValue("fingerprints", fingerprints.join(u' '));

    if (!config.proxyCommand.isEmpty())
        notes << Tr::tr("You reach %1 through another host. Others need the same in their ~/.ssh/config.")
                     .arg(config.hostName);
    else if (config.hostName == u"localhost" || QHostAddress(config.hostName).isLoopback())
        notes << Tr::tr("%1 is your own computer, so others cannot reach the site by that name.").arg(config.hostName);
}

void sharePaths(SiteDraft &draft, const Identity &owner)
{
    QStringList fields{"job_folder", "conda.environments_folder", "conda.install_folder", "ipu.sdk_folder"};
    for (int index = 0; index < draft.count("storage"); ++index)
        fields << u"storage[%1].path"_s.arg(index);
    for (const QString &field : std::as_const(fields))
        draft.setValue(field, pathForAnyUser(draft.value(field), owner));
}

// What the owner wrote in words is theirs to change.
QStringList mentionsOfOwner(const QString &text, const Identity &owner)
{
    QStringList notes;
    const QRegularExpression user = wholeUserName(owner.user);
    const QStringList lines = text.split(u'\n');
    for (qsizetype index = 0; index < lines.size() && !owner.user.isEmpty(); ++index) {
        if (lines[index].section(R"(": )"_L1, -1).contains(user))
            notes << Tr::tr("This line still has your user name: %1").arg(excerpt(lines[index]));
    }
    return notes;
}

} // namespace

QString pathForAnyUser(const QString &path, const Identity &owner)
{
    const bool isInHome = owner.home.size() > 1 && (path == owner.home || path.startsWith(owner.home + u'/'));
    // A mount such as /work keeps its name, whatever the user's is.
    const qsizetype rootEnd = isInHome ? owner.home.size() : path.indexOf(u'/', 1);
    if (rootEnd < 0)
        return path;
    QString rest = path.sliced(rootEnd);
    if (!owner.user.isEmpty())
        rest.replace(wholeUserName(owner.user), "{user}");
    return (isInHome ? u"{home}"_s : path.first(rootEnd)) + rest;
}

Result<SharedSite> shareSite(SiteDraft draft, Identity owner)
{
    const Result<Site> site = draft.site();
    if (!site)
        return fail(site.error());
    QStringList notes;
    if (site->access == Site::Access::Ssh) {
        const Result<SshConfig> config = SshConfig::lookUp(site->destination);
        if (!config)
            return fail(config.error());
        shareRoute(draft, *config, notes);
        if (owner.user.isEmpty())
            owner.user = config->user;
    } else if (site->access == Site::Access::Local && !site->isKubernetes() && !owner.hostName.isEmpty()) {
        draft.setValue("access", {});
        draft.setValue("host", owner.hostName);
        notes << Tr::tr("Its host is %1, as this machine calls itself. Check that others can reach it by that name.")
                     .arg(owner.hostName);
    }
    if (!site->kubernetes.context.isEmpty()) {
        draft.setValue("kubernetes.context", {});
        notes << Tr::tr(
            "The context's name is from your own kubeconfig, so it was left out. Others get their current one.");
    }
    sharePaths(draft, owner);
    Json json = Json::parse(draft.text().toStdString());
    if (stripCredentials(json))
        notes << Tr::tr("A login or token was taken out of one of the site's addresses.");
    const QString text = QString::fromStdString(json.dump(2) + '\n');
    return SharedSite{text, notes + mentionsOfOwner(text, owner)};
}

} // namespace cloister
