#include "remote/ssh/SshConfig.h"

#include "model/Destination.h"
#include "model/Text.h"
#include "remote/ThisComputer.h"

#include <QDir>
#include <QSysInfo>

#include <pwd.h>
#include <unistd.h>

namespace cloister {

namespace {

struct LocalAccount
{
    QString name;
    QString home;
};

LocalAccount localAccount()
{
    const passwd *entry = getpwuid(getuid());
    if (!entry)
        return {qEnvironmentVariable("USER"), QDir::homePath()};
    return {QFile::decodeName(entry->pw_name), QFile::decodeName(entry->pw_dir)};
}

// OpenSSH ignores $HOME. Someone who points it at a folder with its own .ssh means that one.
QString sshHome()
{
    return QDir::home().exists(".ssh") ? QDir::homePath() : localAccount().home;
}

QStringList configArguments()
{
    const QString home = sshHome();
    const QString config = home + "/.ssh/config"_L1;
    if (home == localAccount().home)
        return {};
    return {"-F", QFile::exists(config) ? config : u"none"_s};
}

QString expandTokens(const QString &text, const QHash<QChar, QString> &tokens)
{
    QString expanded;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] == u'%' && at + 1 < text.size() && tokens.contains(text[at + 1]))
            expanded += tokens[text[++at]];
        else
            expanded += text[at];
    }
    return expanded;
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

// ssh -G joins file names with spaces, so a word that starts no path belongs to the one before.
QStringList splitPaths(const QString &text)
{
    QStringList paths;
    for (const QString &word : text.split(u' ', Qt::SkipEmptyParts)) {
        if (paths.isEmpty() || word.startsWith(u'/') || word.startsWith(u'~'))
            paths << word;
        else
            paths.last() += u' ' + word;
    }
    paths.removeAll(u"none");
    return paths;
}

} // namespace

bool SshConfig::isSet(const QString &name) const
{
    static const QStringList off{"", "no", "false", "none"};
    return !off.contains(setting(name));
}

QStringList SshConfig::arguments() const
{
    QStringList words = configArguments();
    if (words.isEmpty())
        return {};
    // ssh would look for these in the account's home.
    const auto quoted = [](QString path) { return u'"' + path.replace(u'%', "%%"_L1) + u'"'; };
    QStringList knownHosts;
    for (const QString &path : userKnownHosts)
        knownHosts << quoted(path);
    if (!knownHosts.isEmpty())
        words << "-o" << "UserKnownHostsFile="_L1 + knownHosts.join(u' ');
    for (const auto &[option, paths] :
         {std::pair("IdentityFile="_L1, identityFiles), std::pair("CertificateFile="_L1, certificateFiles)}) {
        for (const QString &path : paths) {
            if (QFile::exists(path) || QFile::exists(path + ".pub"_L1)) // An agent may hold the other half
                words << "-o" << option + quoted(path);
        }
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
        return fail({.source = "ssh",
                     .message = Tr::tr("The SSH settings for %1 could not be read.").arg(destination),
                     .detail = excerpt(output.standardError + output.exit.reason),
                     .advice = Tr::tr("Check the host name and ~/.ssh/config. OpenSSH's ssh must be installed.")});
    }
    SshConfig config = parse(output.standardOutput, sshHome());
    config.destination = forSsh;
    return config;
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

    if (values.contains("preferredauthentications"))
        config.methods = value("preferredauthentications").split(u',');
    if (isOff("pubkeyauthentication"))
        config.methods.removeAll(u"publickey");
    if (isOff("kbdinteractiveauthentication"))
        config.methods.removeAll(u"keyboard-interactive");
    if (isOff("passwordauthentication"))
        config.methods.removeAll(u"password");

    const LocalAccount account = localAccount();
    const QHash<QChar, QString> tokens{{u'%', "%"},
                                       {u'd', home},
                                       {u'h', config.hostName},
                                       {u'i', QString::number(getuid())},
                                       {u'l', QSysInfo::machineHostName()},
                                       {u'n', values.contains("host") ? value("host") : config.hostName},
                                       {u'p', QString::number(config.port)},
                                       {u'r', config.user},
                                       {u'u', account.name}};
    const auto expandPaths = [&](QStringList paths) {
        for (QString &path : paths) {
            // Newer versions of ssh -G have already put the account's home in place of ~.
            if (path.startsWith(account.home + "/.ssh/"_L1))
                path.replace(0, account.home.size(), u'~');
            path = expandTokens(path.startsWith("~/"_L1) ? "%d"_L1 + path.sliced(1) : path, tokens);
        }
        return paths;
    };
    config.identityFiles = expandPaths(values.value("identityfile"));
    config.certificateFiles = expandPaths(values.value("certificatefile"));
    config.userKnownHosts = expandPaths(splitPaths(value("userknownhostsfile")));
    config.globalKnownHosts = splitPaths(value("globalknownhostsfile"));

    const QString agent = value("identityagent");
    if (agent.isEmpty() || agent == u"SSH_AUTH_SOCK")
        config.agentSocket = qEnvironmentVariable("SSH_AUTH_SOCK");
    else if (agent.startsWith(u'$'))
        config.agentSocket = qEnvironmentVariable(qPrintable(agent.sliced(1)));
    else if (agent != u"none")
        config.agentSocket = expandPaths({agent}).first();

    if (values.contains("proxyjump"))
        config.proxyCommand = jumpCommand(value("proxyjump"), config);
    else if (value("proxycommand") != u"none")
        config.proxyCommand = expandTokens(value("proxycommand"), tokens);
    return config;
}

} // namespace cloister
