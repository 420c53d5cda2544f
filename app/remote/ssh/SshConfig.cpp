#include "remote/ssh/SshConfig.h"

#include "base/Text.h"
#include "model/Destination.h"
#include "model/LoginFailure.h"
#include "remote/system/Account.h"
#include "remote/system/LocalTools.h"

#include <QDir>
#include <QProcessEnvironment>
#include <QRegularExpression>
#include <QSysInfo>

namespace cloister {

namespace {

QStringList configArguments()
{
    const QString home = sshHome();
    const QString config = home + "/.ssh/config"_L1;
    if (home == os::account().home)
        return {};
    return {"-F", QFile::exists(config) ? config : u"none"_s};
}

// Nothing if there is a token that is not among `tokens`.
std::optional<QString> expandTokens(const QString &text, const QHash<QChar, QString> &tokens)
{
    QString expanded;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] != u'%')
            expanded += text[at];
        else if (at + 1 < text.size() && tokens.contains(text[at + 1]))
            expanded += tokens[text[++at]];
        else
            return std::nullopt;
    }
    return expanded;
}

// A path from the settings, with `home` in place of the account's home. Its other tokens are left for later.
QString movedToHome(QString path, const QString &home)
{
    // Newer versions of ssh -G have already put the account's home in place of ~.
    const QString accountsHome = os::account().home;
    if (path.startsWith(accountsHome + "/.ssh/"_L1))
        path.replace(0, accountsHome.size(), u'~');
    if (!path.startsWith("~/"_L1) && !path.startsWith("%d/"_L1))
        return path;
    return QString(home).replace(u'%', "%%"_L1) + path.sliced(path.indexOf(u'/'));
}

QString jumpCommand(const QString &jumps, const SshConfig &config)
{
    QStringList hops = jumps.split(u',');
    const QString last = hops.takeLast();
    QStringList words = QStringList{"ssh"} + configArguments();
    if (!hops.isEmpty())
        words << "-J" << hops.join(u',');
    // No prompt of its own: it has no terminal to show one on.
    words << "-o" << "BatchMode=yes" << "-W" << u"[%1]:%2"_s.arg(config.hostName).arg(config.port) << "--"
          << (last.startsWith("ssh://"_L1) ? last : "ssh://"_L1 + last);
    return shellJoin(words);
}

// ssh -G joins file names with spaces, so a word that starts no path belongs to the one before. It has
// expanded their tokens, so a % that is left is escaped.
QStringList splitPaths(const QString &text)
{
    QStringList paths;
    for (const QString &word : QString(text).replace(u'%', "%%"_L1).split(u' ', Qt::SkipEmptyParts)) {
        if (paths.isEmpty() || word.startsWith(u'/') || word.startsWith(u'~'))
            paths << word;
        else
            paths.last() += u' ' + word;
    }
    paths.removeAll(u"none");
    return paths;
}

} // namespace

// OpenSSH ignores $HOME. Someone who points it at a folder with its own .ssh means that one.
QString sshHome()
{
    return QDir::home().exists(".ssh") ? QDir::homePath() : os::account().home;
}

bool SshConfig::isSet(const QString &name) const
{
    static const QStringList off{"", "no", "false", "none"};
    return !off.contains(setting(name));
}

bool SshConfig::forwardsAgent() const
{
    return setting("forwardagent") == u"yes" ? !agentSocket.isEmpty() : isSet("forwardagent");
}

QStringList SshConfig::variablesToSend(bool isForTerminal) const
{
    static const QRegularExpression locale(
        "^(LANG|LANGUAGE|LC_(ALL|ADDRESS|COLLATE|CTYPE|IDENTIFICATION|MEASUREMENT|MESSAGES|MONETARY|NAME|NUMERIC|PAPER|"
        "TELEPHONE|TIME))=");
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QStringList variables;
    for (const QString &pattern : settings.value("sendenv")) {
        for (const QString &name :
             environment.keys().filter(QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive)))
            variables << name + u'=' + environment.value(name);
    }
    variables.removeDuplicates();
    if (!isForTerminal)
        variables.removeIf([](const QString &variable) { return variable.contains(locale); });
    return variables;
}

QStringList SshConfig::arguments() const
{
    QStringList words = configArguments();
    if (words.isEmpty())
        return {};
    // ssh would look for these in the account's home.
    const QString home = sshHome();
    const auto quoted = [&home](const QString &path) -> QString { return u'"' + movedToHome(path, home) + u'"'; };
    QStringList knownHosts;
    for (const QString &path : splitPaths(setting("userknownhostsfile")))
        knownHosts << quoted(path);
    if (!knownHosts.isEmpty())
        words << "-o" << "UserKnownHostsFile="_L1 + knownHosts.join(u' ');
    for (const QString &name : QStringList{"identityfile", "certificatefile", "identityagent"}) {
        for (const QString &path : settings.value(name))
            words << "-o" << name + u'=' + quoted(path);
    }
    return words;
}

QString SshConfig::knownHostsName() const
{
    if (!hostKeyAlias.isEmpty())
        return hostKeyAlias;
    return port == 22 ? hostName : u"[%1]:%2"_s.arg(hostName).arg(port);
}

Result<SshConfig> SshConfig::lookUp(const QString &destination)
{
    const QString forSsh = destinationForSsh(destination);
    const Output output = runLocalTool("ssh", configArguments() + QStringList{"-G", "--", forSsh});
    if (!output.exit.succeeded()) {
        return fail(loginFailure(Failure::Kind::NoConnection,
                                 Tr::tr("The SSH settings for %1 could not be read.").arg(destination),
                                 excerpt(output.standardError + output.exit.reason),
                                 Tr::tr("Check the host name and ~/.ssh/config. OpenSSH's ssh must be installed.")));
    }
    SshConfig config = parse(output.standardOutput, sshHome());
    config.destination = forSsh;
    return config;
}

SshConfig SshConfig::lookUpDefaults()
{
    return parse(runLocalTool("ssh", {"-F", "/dev/null", "-G", "any"}).standardOutput, sshHome());
}

SshConfig SshConfig::parse(const QString &text, const QString &home)
{
    QHash<QString, QStringList> values;
    for (const QString &line : text.split(u'\n', Qt::SkipEmptyParts))
        values[line.section(u' ', 0, 0).toLower()] << line.section(u' ', 1);
    const auto value = [&](const QString &key) { return values.value(key).value(0); };
    const auto isOff = [&](const QString &key) { return value(key) == u"no" || value(key) == u"false"; };

    SshConfig config;
    config.settings = values;
    config.hostName = value("hostname");
    config.user = value("user");
    config.port = static_cast<quint16>(parseInt(value("port")).value_or(22));
    config.hostKeyAlias = value("hostkeyalias");
    config.identitiesOnly = value("identitiesonly") == u"yes";
    config.hashKnownHosts = value("hashknownhosts") == u"yes";
    config.batchMode = value("batchmode") == u"yes";
    config.strictHostKeyChecking = value("stricthostkeychecking");
    if (const auto seconds = parseInt(value("connecttimeout")); seconds > 0)
        config.connectTimeout = Seconds(seconds.value_or(0));
    config.requiredRsaBits = parseInt(value("requiredrsasize")).value_or(config.requiredRsaBits);

    if (values.contains("preferredauthentications"))
        config.methods = value("preferredauthentications").split(u',');
    if (isOff("pubkeyauthentication"))
        config.methods.removeAll(u"publickey");
    if (isOff("kbdinteractiveauthentication") || isOff("challengeresponseauthentication"))
        config.methods.removeAll(u"keyboard-interactive");
    if (isOff("passwordauthentication"))
        config.methods.removeAll(u"password");

    QHash<QChar, QString> tokens{{u'%', "%"},
                                 {u'd', home},
                                 {u'h', config.hostName},
                                 {u'i', QString::number(os::account().id)},
                                 {u'l', QSysInfo::machineHostName()},
                                 {u'p', QString::number(config.port)},
                                 {u'r', config.user},
                                 {u'u', os::account().name}};
    if (values.contains("host"))
        tokens.insert(u'n', value("host"));
    const auto expand = [&](const QString &key, const QString &original) {
        const auto expanded = expandTokens(original, tokens);
        if (!expanded)
            config.unexpandedSettings << key;
        return expanded.value_or(original);
    };
    const auto expandPaths = [&](const QString &key, QStringList paths) {
        for (QString &path : paths) {
            path = expand(key, movedToHome(path, home));
            if (path.startsWith(u'~') || path.contains("${"_L1))
                config.unexpandedSettings << key;
        }
        return paths;
    };
    config.identityFiles = expandPaths("identityfile", values.value("identityfile"));
    config.certificateFiles = expandPaths("certificatefile", values.value("certificatefile"));
    config.userKnownHosts = expandPaths("userknownhostsfile", splitPaths(value("userknownhostsfile")));
    config.globalKnownHosts = expandPaths("globalknownhostsfile", splitPaths(value("globalknownhostsfile")));

    const QString agent = value("identityagent");
    if (agent.isEmpty() || agent == u"SSH_AUTH_SOCK")
        config.agentSocket = qEnvironmentVariable("SSH_AUTH_SOCK");
    else if (agent.startsWith(u'$'))
        config.agentSocket = qEnvironmentVariable(qPrintable(agent.sliced(1)));
    else if (agent != u"none")
        config.agentSocket = expandPaths("identityagent", {agent}).first();

    if (values.contains("proxyjump"))
        config.proxyCommand = jumpCommand(value("proxyjump"), config);
    else if (value("proxycommand") != u"none")
        config.proxyCommand = expand("proxycommand", value("proxycommand"));
    return config;
}

} // namespace cloister
