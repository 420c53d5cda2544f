#pragma once

#include "Clusters.h"

// For tests of logging in, beside the servers of tests/cluster.
namespace cloister::test {

inline const QString rightPassword = QStringLiteral("correct horse");

// Starts one more sshd, and gives its "login1:PORT". `settings` come before the usual ones, and `pam` replaces the
// usual stack.
QString startSshd(const QString &settings, const QString &pam = {});

// In the logs of every sshd.
qsizetype countInSshdLogs(const QString &text);

// Writes ~/.ssh/config, in a way that also leads jump hosts to the test's key and known hosts.
void writeSshConfig(const QString &text);

// Runs the program with an SSH_ASKPASS whose shell text is `askpass`. An empty `client` leaves the choice to it.
Output runWithAskpass(const QByteArray &askpass, const QStringList &arguments, const QString &client = {});

// The user's name, or else the failure's source and text.
QString loggedInAs(const QString &site, ScriptedUser &user);
QString loggedInAs(const QString &site);

} // namespace cloister::test
