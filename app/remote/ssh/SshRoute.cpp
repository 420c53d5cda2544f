#include "remote/ssh/SshRoute.h"

#include "model/Text.h"
#include "remote/ThisComputer.h"
#include "remote/ssh/KeyFile.h"
#include "remote/ssh/KnownHosts.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <unistd.h>

namespace cloister {

namespace {

// Debian and RHEL turn GSSAPIAuthentication on for every host, so it counts only with a ticket.
bool usesKerberos(const SshConfig &config)
{
    if (config.isSet("gssapikeyexchange"))
        return true;
    if (!config.isSet("gssapiauthentication"))
        return false;
    if (config.isSet("gssapidelegatecredentials") || config.methods.value(0).startsWith("gssapi"_L1))
        return true;
    const Exit listed = runLocalTool("klist", {"-s"}).exit;
    if (listed.kind == Exit::Kind::Exited)
        return listed.succeeded();
    return qEnvironmentVariableIsSet("KRB5CCNAME") || QFile::exists(u"/tmp/krb5cc_%1"_s.arg(getuid()));
}

// A line each, starting with the type.
QString keysInAgent(const SshConfig &config)
{
    if (config.agentSocket.isEmpty())
        return {};
    return runLocalTool("env", {"SSH_AUTH_SOCK="_L1 + config.agentSocket, "ssh-add", "-L"}).standardOutput;
}

bool usesHardwareKey(const SshConfig &config, const QString &held)
{
    const auto isHardwareKey = [](const QString &path) { return inspectKeyFile(path).isOnHardware(); };
    return config.isSet("pkcs11provider") || std::ranges::any_of(config.identityFiles, isHardwareKey)
           || (!config.identitiesOnly && (held.startsWith("sk-"_L1) || held.contains("\nsk-"_L1)));
}

// libssh2 has an agent sign for an RSA certificate with SHA-1, and cannot pair a certificate's file with a held key.
bool needsAgentForCertificate(const SshConfig &config, const QString &held)
{
    QStringList files = config.certificateFiles;
    for (const QString &key : config.identityFiles)
        files << key + "-cert.pub"_L1;
    return held.contains("ssh-rsa-cert-"_L1)
           || (held.contains(" AAAA"_L1)
               && std::ranges::any_of(files, [](const QString &file) { return QFile::exists(file); }));
}

bool trustsAnAuthority(const SshConfig &config)
{
    // Few files have such a line, and a look at them is much quicker than ssh-keygen.
    const auto namesOne = [](const QString &path) {
        QFile file(path);
        return QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) && file.readAll().contains("@cert-authority");
    };
    if (std::ranges::none_of(config.userKnownHosts + config.globalKnownHosts, namesOne))
        return false;
    const auto known = KnownHosts::lookUp(config);
    return known && known->hasAuthority();
}

QString whyLibssh2WillNotDo(const SshConfig &config)
{
    static const QRegularExpression runsSsh(R"((^|[\s/'"])ssh\s)");
    if (config.isSet("proxyjump") || config.proxyCommand.contains(runsSsh))
        return Tr::tr("a jump host");
    for (const char *name : {"HostbasedAuthentication", "KnownHostsCommand", "RevokedHostKeys", "VerifyHostKeyDNS",
                             "ProxyUseFdpass", "BindAddress", "BindInterface"}) {
        if (const QString option = QString::fromLatin1(name); config.isSet(option.toLower()))
            return option;
    }
    const QString held = keysInAgent(config);
    if (usesHardwareKey(config, held))
        return Tr::tr("a hardware key");
    if (needsAgentForCertificate(config, held))
        return Tr::tr("a certificate with an agent");
    if (usesKerberos(config))
        return Tr::tr("Kerberos");
    if (trustsAnAuthority(config))
        return Tr::tr("a host certificate");
    return {};
}

} // namespace

Result<SshRoute> SshRoute::find(const QString &destination)
{
    const QString forced = qEnvironmentVariable("CLOISTER_SSH").trimmed().toLower();
    if (!forced.isEmpty() && forced != u"openssh" && forced != u"libssh2")
        return fail({"ssh", Tr::tr("CLOISTER_SSH is “%1”, but must be openssh or libssh2.").arg(forced)});
    return SshConfig::lookUp(destination).map([&forced](const SshConfig &config) -> SshRoute {
        if (forced == u"libssh2")
            return {config};
        if (config.isSet("controlpath") && isMasterRunning(config.setting("controlpath")))
            return {config, Tr::tr("your open ControlMaster"), config.setting("controlpath")};
        return {config, forced.isEmpty() ? whyLibssh2WillNotDo(config) : u"CLOISTER_SSH"_s};
    });
}

QStringList throughMaster(const QString &socket)
{
    return {"-F", "/dev/null",          "-S", QString(socket).replace(u'%', "%%"_L1),
            "-o", "ProxyCommand=false", "-o", "BatchMode=yes"};
}

bool isMasterRunning(const QString &socket)
{
    return QFile::exists(socket)
           && runLocalTool("ssh", throughMaster(socket) + QStringList{"-O", "check", "master"}).exit.succeeded();
}

} // namespace cloister
