#pragma once

#include "base/Command.h"
#include "model/LoginFailure.h"

// What both SSH clients say, to the server and to the user.
namespace cloister::ssh {

// Cloister's terminals speak UTF-8.
inline constexpr QLatin1StringView terminalLocale("LC_CTYPE=C.UTF-8");

// sshd hands this to the user's shell. sh, csh and fish quote differently, but all read this line alike.
QString lineForAnyShell(const Command &command);

Failure unknownHost(const QString &host, const QString &detail);
Failure unreachable(const QString &host, int port, const QString &detail);
Failure noSession(const QString &host, const QString &detail);
Failure connectionLost(const QString &host);

Failure keyChanged(const QString &host, const QString &detail, const QString &forgetCommand);
Failure keyNotAccepted(const QString &host, const QString &detail, bool wasAsked);
QString compareWithPublished(const QString &fingerprint, const QStringList &published);

Failure loginCancelled(const QString &login);
Failure loginCutShort(const QString &host, const QString &detail);
Failure loginRefused(const QString &host, const QString &user, const QString &detail);

// For a channel that the server would not open.
Exit channelRefused(Command::Mode mode);

} // namespace cloister::ssh
