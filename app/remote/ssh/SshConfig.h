#pragma once

#include "base/Command.h"

#include <QHash>

namespace cloister {

// The folder that holds the user's .ssh.
QString sshHome();

// What OpenSSH would use for a destination, with ~ and % tokens expanded.
struct SshConfig
{
    QString destination; // As it was asked for
    QString hostName;
    QString user;
    quint16 port = 22;
    QString hostKeyAlias;
    QStringList identityFiles;
    QStringList certificateFiles;
    bool identitiesOnly = false;
    QString agentSocket; // Empty for none
    QStringList methods{"publickey", "keyboard-interactive", "password"};
    QStringList userKnownHosts;
    QStringList globalKnownHosts;
    QString strictHostKeyChecking = "ask";
    bool hashKnownHosts = false;
    bool batchMode = false;
    QString proxyCommand; // A ProxyJump becomes one too
    Seconds connectTimeout = 20s;
    qint64 requiredRsaBits = 1024;

    QHash<QString, QStringList> settings; // All of them, by their names in lower case
    QStringList unexpandedSettings;       // Those with a token or a variable that only ssh can expand

    QString setting(const QString &name) const { return settings.value(name).value(0); }
    // Whether it is there, and neither "no" nor "none".
    bool isSet(const QString &name) const;
    // Whether ForwardAgent is on, and there is an agent to forward.
    bool forwardsAgent() const;
    // This computer's variables that SendEnv names, as NAME=VALUE.
    // Only a terminal gets this computer's locale, which the host may lack. Batch jobs get the host's own.
    QStringList variablesToSend(bool isForTerminal) const;
    // What makes ssh itself use these settings.
    QStringList arguments() const;

    // The host as known_hosts spells it.
    QString knownHostsName() const;
    QString login() const { return user + u'@' + hostName; }

    // Asks `ssh -G`, which knows every Include and Match. Blocks.
    static Result<SshConfig> lookUp(const QString &destination);
    // What ssh uses with no configuration. Blocks.
    static SshConfig lookUpDefaults();
    static SshConfig parse(const QString &text, const QString &home);
};

} // namespace cloister
