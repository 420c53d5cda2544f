#include "remote/ssh/SshRoute.h"

#include "base/Text.h"
#include "base/ThisSystem.h"
#include "model/LoginFailure.h"
#include "remote/ssh/KeyFile.h"
#include "remote/ssh/KnownHosts.h"
#include "remote/ssh/Libssh2Settings.h"
#include "remote/system/Account.h"
#include "remote/system/LocalTools.h"

#include <QFileInfo>
#include <QMutex>
#include <QRegularExpression>

#include <future>

namespace cloister {

namespace {

struct IncompatibleServers
{
    QMutex mutex;
    QSet<std::pair<QString, quint16>> addresses;
};

IncompatibleServers &incompatibleServers()
{
    static IncompatibleServers servers;
    return servers;
}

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
    return qEnvironmentVariableIsSet("KRB5CCNAME") || QFile::exists(u"/tmp/krb5cc_%1"_s.arg(os::account().id));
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

// libssh2 would offer such a key, where ssh passes over it. An old PEM file does not show its size.
bool mayHaveShortRsaKey(const SshConfig &config, const SshConfig &defaults, const QString &held)
{
    QByteArrayList keys;
    for (const QString &line : held.split(u'\n'))
        keys << QByteArray::fromBase64(line.section(u' ', 1, 1).toLatin1());
    for (const QString &path : config.identityFiles) {
        keys << inspectKeyFile(path).publicKey;
        if (keys.last().isEmpty() && QFile::exists(path) && config.requiredRsaBits > defaults.requiredRsaBits)
            return true;
    }
    return std::ranges::any_of(keys,
                               [&config](const QByteArray &key) { return isShortRsaKey(key, config.requiredRsaBits); });
}

// Apple's ssh -G does not report UseKeychain.
bool mayUseKeychain(const SshConfig &config)
{
    return isMacOs && std::ranges::any_of(config.identityFiles, [](const QString &path) {
               return inspectKeyFile(path).encrypted;
           });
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

QString whyLibssh2WillNotDo(const SshConfig &config, const SshConfig &defaults)
{
    static const QRegularExpression runsSsh(R"((^|[\s/'"])ssh\s)");
    if (config.isSet("proxyjump") || config.proxyCommand.contains(runsSsh))
        return Tr::tr("a jump host");
    const QString held = keysInAgent(config);
    if (usesHardwareKey(config, held))
        return Tr::tr("a hardware key");
    if (needsAgentForCertificate(config, held))
        return Tr::tr("a certificate with an agent");
    if (usesKerberos(config))
        return Tr::tr("Kerberos");
    if (trustsAnAuthority(config))
        return Tr::tr("a host certificate");
    if (mayHaveShortRsaKey(config, defaults, held))
        return u"RequiredRSASize"_s;
    if (mayUseKeychain(config))
        return Tr::tr("a passphrase that may be in your keychain");
    if (const QString name = settingBeyondLibssh2(config, defaults); !name.isEmpty())
        return name;
    return isIncompatibleServer(config) ? Tr::tr("the server's algorithms") : QString();
}

// libssh2's ChaCha20 is much slower than ssh's. Its AES comes from OpenSSL, which uses the processor's instructions.
SshConfig withFastCipherFirst(SshConfig config, const SshConfig &defaults)
{
    const QString ciphers = config.setting("ciphers");
    const QString fast = u"aes128-gcm@openssh.com"_s;
    if (ciphers == defaults.setting("ciphers") && ciphers.contains(fast))
        config.settings["ciphers"] = {fast + u',' + ciphers};
    return config;
}

} // namespace

Result<SshRoute> SshRoute::find(const QString &destination)
{
    const QString forced = qEnvironmentVariable("CLOISTER_SSH").trimmed().toLower();
    if (!forced.isEmpty() && forced != u"openssh" && forced != u"libssh2")
        return fail(loginFailure(Failure::Kind::NoConnection,
                                 Tr::tr("CLOISTER_SSH is “%1”, but must be openssh or libssh2.").arg(forced)));
    auto defaults =
        std::async(forced.isEmpty() ? std::launch::async : std::launch::deferred, &SshConfig::lookUpDefaults);
    return SshConfig::lookUp(destination).map([&](const SshConfig &config) -> SshRoute {
        if (forced == u"libssh2")
            return {.config = config, .isForced = true};
        if (config.isSet("controlpath") && isMasterRunning(config.setting("controlpath")))
            return {config, Tr::tr("your open ControlMaster"), config.setting("controlpath")};
        if (!forced.isEmpty())
            return {.config = config, .whyOpenSsh = "CLOISTER_SSH", .isForced = true};
        const SshConfig usual = defaults.get();
        const QString whyOpenSsh = whyLibssh2WillNotDo(config, usual);
        return {whyOpenSsh.isEmpty() ? withFastCipherFirst(config, usual) : config, whyOpenSsh};
    });
}

void rememberIncompatibleServer(const SshConfig &config)
{
    const QMutexLocker lock(&incompatibleServers().mutex);
    incompatibleServers().addresses.insert({config.hostName, config.port});
}

bool isIncompatibleServer(const SshConfig &config)
{
    const QMutexLocker lock(&incompatibleServers().mutex);
    return incompatibleServers().addresses.contains({config.hostName, config.port});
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
