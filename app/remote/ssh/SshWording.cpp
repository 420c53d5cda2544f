#include "remote/ssh/SshWording.h"

#include "base/Text.h"

namespace cloister::ssh {

QString lineForAnyShell(const Command &command)
{
    return uR"x(exec bash --norc -c 'eval "$(echo %1 | base64 -d)"')x"_s.arg(
        QString::fromLatin1(command.shellLine().toUtf8().toBase64()));
}

Failure unknownHost(const QString &host, const QString &detail)
{
    return loginFailure(Failure::Kind::NoConnection, Tr::tr("No host called %1 was found.").arg(host), detail,
                        Tr::tr("Check the spelling and your network. Some sites need a VPN."));
}

Failure unreachable(const QString &host, int port, const QString &detail)
{
    return loginFailure(Failure::Kind::NoConnection,
                        Tr::tr("%1 could not be reached on port %2.").arg(host, QString::number(port)), detail,
                        Tr::tr("Check your network. Some sites need a VPN."));
}

Failure noSession(const QString &host, const QString &detail)
{
    return loginFailure(Failure::Kind::NoConnection, Tr::tr("No SSH session could be set up with %1.").arg(host),
                        detail);
}

Failure connectionLost(const QString &host)
{
    return loginFailure(Failure::Kind::NoConnection, Tr::tr("The connection to %1 was lost.").arg(host));
}

Failure keyChanged(const QString &host, const QString &detail, const QString &forgetCommand)
{
    return loginFailure(Failure::Kind::UntrustedHostKey,
                        Tr::tr("The host key of %1 has changed, so Cloister did not log in.").arg(host), detail,
                        Tr::tr("Someone may be intercepting the connection. If the site confirms the new key, "
                               "forget the old one with: %1")
                            .arg(forgetCommand));
}

Failure keyNotAccepted(const QString &host, const QString &detail, bool wasAsked)
{
    return loginFailure(Failure::Kind::UntrustedHostKey,
                        Tr::tr("%1 is not a known host, and its key was not accepted.").arg(host), detail,
                        wasAsked ? QString() : Tr::tr("Your SSH settings forbid asking about new hosts."));
}

QString compareWithPublished(const QString &fingerprint, const QStringList &published)
{
    if (published.isEmpty())
        return Tr::tr("Compare it with the one that the site publishes.");
    return published.contains(fingerprint)
               ? Tr::tr("This matches a fingerprint that the site publishes.")
               : Tr::tr("WARNING: this is NOT one of the fingerprints that the site publishes.");
}

Failure loginCancelled(const QString &login)
{
    return loginFailure(Failure::Kind::NotLoggedIn, Tr::tr("Logging in as %1 was cancelled.").arg(login));
}

Failure loginCutShort(const QString &host, const QString &detail)
{
    return loginFailure(
        Failure::Kind::LoginCutShort, Tr::tr("%1 closed the connection while you were logging in.").arg(host), detail,
        Tr::tr("Servers do that after too many keys or wrong answers, or a long wait. If your agent holds many "
               "keys, set IdentityFile and IdentitiesOnly in ~/.ssh/config."));
}

Failure loginRefused(const QString &host, const QString &user, const QString &detail)
{
    return loginFailure(Failure::Kind::NotLoggedIn, Tr::tr("%1 did not accept the login for %2.").arg(host, user),
                        detail, Tr::tr("Check the user name, and that your key or password works with ssh."));
}

Exit channelRefused(Command::Mode mode)
{
    return {.kind = Exit::Kind::Lost,
            .reason = mode == Command::Mode::Tunnel
                          ? Tr::tr("nothing is listening there, or the server does not allow port forwarding")
                          : Tr::tr("the server allows no more sessions on one login (MaxSessions). Cloister uses one, "
                                   "and so does each terminal, each transfer and each job with an app. Close "
                                   "one of those, or "
                                   "use ssh or scp")};
}

} // namespace cloister::ssh
