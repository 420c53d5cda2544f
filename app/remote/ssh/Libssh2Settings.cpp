#include "remote/ssh/Libssh2Settings.h"

#include "base/Text.h"
#include "remote/ssh/KeyFile.h"
#include "remote/ssh/SshSession.h"

namespace cloister {

namespace {

struct ReportedSetting
{
    const SshConfig &config;
    QString key;
    QString value;
    bool isDefault = false;
};

struct SettingRule
{
    const char *names;
    bool (*isHonoured)(const ReportedSetting &);
};

bool withAnyValue(const ReportedSetting & /*setting*/)
{
    return true;
}

bool whenOff(const ReportedSetting &setting)
{
    return !setting.config.isSet(setting.key);
}

bool whenDefault(const ReportedSetting &setting)
{
    return setting.isDefault;
}

bool hasNoDisplay()
{
    return qEnvironmentVariableIsEmpty("DISPLAY");
}

// libssh2 keeps to the list. Someone who put an algorithm first wants that one, so libssh2 must have it.
template<int Method>
bool whenFirstChoiceIsBuiltIn(const ReportedSetting &setting)
{
    return setting.isDefault || SshSession().supports(Method, setting.value.section(u',', 0, 0));
}

// libssh2 offers every key that it can read.
bool whenEveryKeyIsAccepted(const ReportedSetting &setting)
{
    const QStringList accepted = setting.value.split(u',');
    return std::ranges::all_of(keyAlgorithms(), [&accepted](const QString &name) {
        return accepted.contains(name) && accepted.contains(name + "-cert-v01@openssh.com"_L1);
    });
}

const QList<SettingRule> &settingRules()
{
    static const QList<SettingRule> rules{
        // The libssh2 client reads these.
        {"BatchMode ChallengeResponseAuthentication Compression ConnectTimeout HashKnownHosts "
         "Host HostKeyAlias HostName IdentitiesOnly KbdInteractiveAuthentication PasswordAuthentication Port "
         "PreferredAuthentications RequiredRSASize SendEnv User",
         withAnyValue},
        {"CertificateFile GlobalKnownHostsFile IdentityAgent IdentityFile ProxyCommand UserKnownHostsFile",
         [](const ReportedSetting &setting) { return !setting.config.unexpandedSettings.contains(setting.key); }},
        {"KexAlgorithms", whenFirstChoiceIsBuiltIn<LIBSSH2_METHOD_KEX>},
        {"Ciphers", whenFirstChoiceIsBuiltIn<LIBSSH2_METHOD_CRYPT_CS>},
        {"MACs", whenFirstChoiceIsBuiltIn<LIBSSH2_METHOD_MAC_CS>},
        {"PubkeyAcceptedAlgorithms PubkeyAcceptedKeyTypes", whenEveryKeyIsAccepted},
        {"PubkeyAuthentication", [](const ReportedSetting &setting) { return setting.isDefault || whenOff(setting); }},
        // With "no", ssh also logs in to a host whose key has changed.
        {"StrictHostKeyChecking", [](const ReportedSetting &setting) { return !whenOff(setting); }},

        // ssh -G has applied these already.
        {"CanonicalDomains CanonicalizeFallbackLocal CanonicalizeHostname CanonicalizeMaxDots "
         "CanonicalizePermittedCNAMEs ClearAllForwardings IgnoreUnknown Tag",
         withAnyValue},
        // With either client, Cloister chooses what runs, how the login is shared and what is shown.
        {"ControlMaster ControlPath ControlPersist EnableEscapeCommandline EscapeChar FingerprintHash "
         "ForkAfterAuthentication LogLevel LogVerbose RemoteCommand RequestTTY SessionType StdinNull SyslogFacility "
         "VisualHostKey",
         withAnyValue},
        // These matter only to Kerberos, certificate authorities and hardware keys, which SshRoute looks for.
        {"CASignatureAlgorithms GSSAPIAuthentication GSSAPIClientIdentity GSSAPIDelegateCredentials "
         "GSSAPIKexAlgorithms GSSAPIKeyExchange GSSAPIRenewalForcesRekey GSSAPIServerIdentity GSSAPITrustDNS "
         "SecurityKeyProvider",
         withAnyValue},
        // These matter only when one of the settings below is on.
        {"EnableSSHKeysign ExitOnForwardFailure ForwardX11Timeout GatewayPorts HostbasedAcceptedAlgorithms "
         "HostbasedKeyTypes LocalCommand PermitRemoteOpen ServerAliveCountMax StreamLocalBindMask "
         "StreamLocalBindUnlink TunnelDevice",
         withAnyValue},

        {"AddKeysToAgent AppleMultipath BindAddress BindInterface ChannelTimeout CheckHostIP DynamicForward "
         "HostbasedAuthentication KnownHostsCommand LocalForward NoHostAuthenticationForLocalhost "
         "NoHostAuthenticationForProxyCommand PermitLocalCommand PKCS11Provider ProxyUseFdpass RemoteForward "
         "RevokedHostKeys SetEnv Tunnel VerifyHostKeyDNS",
         whenOff},
        {"AddressFamily ConnectionAttempts HostKeyAlgorithms IPQoS KbdInteractiveDevices NumberOfPasswordPrompts "
         "RekeyLimit ServerAliveInterval TCPKeepAlive VersionAddendum",
         whenDefault},
        // libssh2 does neither, but ssh -G reports them as on for everyone.
        {"ObscureKeystrokeTiming UpdateHostKeys",
         [](const ReportedSetting &setting) { return setting.isDefault || whenOff(setting); }},
        {"ForwardAgent", [](const ReportedSetting &setting) { return !setting.config.forwardsAgent(); }},
        {"ForwardX11", [](const ReportedSetting &setting) { return hasNoDisplay() || whenOff(setting); }},
        {"ForwardX11Trusted", [](const ReportedSetting &setting) { return hasNoDisplay() || !whenOff(setting); }},
        {"XAuthLocation", [](const ReportedSetting &setting) { return hasNoDisplay() || setting.isDefault; }},
    };
    return rules;
}

} // namespace

QString settingBeyondLibssh2(const SshConfig &config, const SshConfig &defaults)
{
    QStringList unknown = config.settings.keys();
    for (const SettingRule &rule : settingRules()) {
        for (const QString &name : splitWords(QString::fromLatin1(rule.names))) {
            const QString key = name.toLower();
            const bool isDefault = config.settings.value(key) == defaults.settings.value(key);
            if (unknown.removeOne(key) && !rule.isHonoured({config, key, config.setting(key), isDefault}))
                return name;
        }
    }
    unknown.sort();
    return unknown.value(0);
}

} // namespace cloister
