#include "model/LoginFailure.h"

#include "base/Text.h"

namespace cloister {

std::optional<LoginStage> failedStage(const Failure &failure)
{
    switch (failure.kind) {
    case Failure::Kind::NoConnection:
    case Failure::Kind::ServerBusy:
        return LoginStage::Connecting;
    case Failure::Kind::UntrustedHostKey:
        return LoginStage::HostKey;
    case Failure::Kind::NotLoggedIn:
    case Failure::Kind::LoginCutShort:
        return LoginStage::SigningIn;
    case Failure::Kind::NoShell:
        return LoginStage::Shell;
    default:
        return std::nullopt;
    }
}

Failure loginFailure(Failure::Kind kind, const QString &message, const QString &detail, const QString &advice)
{
    static const QStringList sources{"ssh", "host key", "login", "shell"};
    const LoginStage stage = failedStage({.kind = kind}).value_or(LoginStage::Connecting);
    return {sources[qsizetype(stage)], message, detail, advice, {}, kind};
}

Failure turnedAway(const QString &host, const QString &detail)
{
    return loginFailure(
        Failure::Kind::ServerBusy, Tr::tr("%1 refused the connection before the login began.").arg(host), detail,
        Tr::tr("It is busy with other logins, or it has blocked your network's address for a while after failed "
               "ones. Try again in a few minutes, and then ask the help desk."));
}

} // namespace cloister
