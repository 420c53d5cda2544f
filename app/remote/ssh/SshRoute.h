#pragma once

#include "remote/ssh/SshConfig.h"

namespace cloister {

// How a destination is reached: its settings, and the client that can honour them.
struct SshRoute
{
    SshConfig config;
    QString whyOpenSsh;    // Empty if libssh2 will do
    QString openMaster;    // The socket of the user's own ControlMaster, if one is running
    bool isForced = false; // By CLOISTER_SSH

    bool usesOpenSsh() const { return !whyOpenSsh.isEmpty(); }

    // CLOISTER_SSH overrides the choice. Blocks.
    static Result<SshRoute> find(const QString &destination);
};

// Later logins to a server that libssh2 could not agree algorithms with go straight to the system's ssh.
void rememberIncompatibleServer(const SshConfig &config);
bool isIncompatibleServer(const SshConfig &config);

// What makes ssh go through a master, or else fail: by itself it would log in afresh.
QStringList throughMaster(const QString &socket);
// Blocks.
bool isMasterRunning(const QString &socket);

} // namespace cloister
