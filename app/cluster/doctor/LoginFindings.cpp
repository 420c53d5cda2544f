#include "cluster/doctor/LoginFindings.h"

#include "base/Text.h"
#include "model/LoginFailure.h"
#include "remote/ssh/KnownHosts.h"
#include "remote/ssh/SshSocket.h"
#include "remote/system/LocalTools.h"

#include <QFileInfo>
#include <QProcess>

namespace cloister {

namespace {

// A ProxyCommand's arguments may hold a password, so only its program is named.
QString middlemanOf(const SshRoute &route)
{
    if (!route.openMaster.isEmpty())
        return Tr::tr("your open ControlMaster");
    if (route.config.isSet("proxyjump"))
        return route.config.setting("proxyjump");
    if (route.config.proxyCommand.isEmpty())
        return {};
    const QString program = QProcess::splitCommand(route.config.proxyCommand).value(0);
    return program.contains(u'=') ? u"ProxyCommand"_s : u"ProxyCommand %1"_s.arg(QFileInfo(program).fileName());
}

QString openSshVersion()
{
    return runLocalTool("ssh", {"-V"}).standardError.section(u',', 0, 0).trimmed();
}

QString settingsText(const SshRoute &route)
{
    const SshConfig &config = route.config;
    QStringList keys;
    for (const QString &path : config.identityFiles) {
        // Only ssh can tell whether a path with a token or a variable leads anywhere.
        if (QFileInfo::exists(path) || path.contains(u'%') || path.contains("${"_L1))
            keys << QFileInfo(path).fileName();
    }
    if (!config.agentSocket.isEmpty())
        keys << Tr::tr("an agent");
    return Tr::tr("%1, port %2; keys: %3\nby %4")
        .arg(config.login(), QString::number(config.port), keys.isEmpty() ? Tr::tr("none") : keys.join(", "_L1),
             route.usesOpenSsh() ? Tr::tr("%1, because of %2").arg(openSshVersion(), route.whyOpenSsh) : u"libssh2"_s);
}

QString portText(const SshRoute &route)
{
    const QString middleman = middlemanOf(route);
    const QString port = QString::number(route.config.port);
    QString text =
        middleman.isEmpty() ? Tr::tr("%1 answers").arg(port) : Tr::tr("%1 answers through %2").arg(port, middleman);
    if (!route.usesOpenSsh() && !route.isForced && isIncompatibleServer(route.config))
        text += u'\n' + Tr::tr("libssh2 lacks the server's algorithms, so %1 took over").arg(openSshVersion());
    return text;
}

QString hostKeyText(const SshConfig &config)
{
    const KnownHosts known = KnownHosts::lookUp(config).value_or(KnownHosts());
    QStringList keys;
    if (known.hasAuthority())
        keys << Tr::tr("a certificate authority");
    for (const HostKey &key : known.trustedKeys())
        keys << key.type() + u' ' + key.fingerprint();
    return keys.isEmpty() ? Tr::tr("accepted, but not in known_hosts") : Tr::tr("known by %1").arg(keys.join(u'\n'));
}

QString signInText(const std::optional<QStringList> &asked)
{
    if (!asked)
        return Tr::tr("already logged in");
    return asked->isEmpty() ? Tr::tr("with no prompt") : Tr::tr("after “%1”").arg(asked->join(u"”, “"));
}

} // namespace

RouteCheck checkRoute(const QString &destination)
{
    const auto route = SshRoute::find(destination);
    if (!route)
        return {{Finding::of(Tr::tr("Settings"), route.error())}};
    RouteCheck check{{Finding::of(Tr::tr("Settings"), {}, settingsText(*route))}, *route};
    const QString step = Tr::tr("Name lookup");
    if (const QString middleman = middlemanOf(*route); !middleman.isEmpty())
        check.findings << Finding{Finding::Verdict::Absent, step, Tr::tr("left to %1").arg(middleman)};
    else if (const auto addresses = lookUpAddresses(route->config.hostName))
        check.findings << Finding::of(step, {}, addresses->join(", "_L1));
    else
        return {check.findings << Finding::of(step, addresses.error())};
    return check;
}

QList<Finding> loginFindings(const SshRoute &route, const std::optional<Failure> &failure,
                             const std::optional<QStringList> &asked)
{
    QList<Finding> steps{Finding::of(Tr::tr("Port"), {}, portText(route)),
                         Finding::of(Tr::tr("Host key"), {}, hostKeyText(route.config)),
                         Finding::of(Tr::tr("Logging in"), {}, signInText(asked)),
                         Finding::of(Tr::tr("Login shell"), {}, Tr::tr("starts, and runs bash"))};
    if (!failure)
        return steps;

    const auto stage = failedStage(*failure);
    if (!stage)
        return steps << Finding::of(Tr::tr("Login"), failure);
    const auto failed = qsizetype(*stage);
    const Finding last = Finding::of(steps[failed].step, failure);
    // The failure may be a jump host's, and then nothing is known of the host behind it.
    const bool mayBeAHops = route.usesOpenSsh() && !route.config.proxyCommand.isEmpty() && stage != LoginStage::Shell;
    return steps.first(mayBeAHops ? 0 : failed) << last;
}

} // namespace cloister
