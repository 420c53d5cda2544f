#pragma once

#include "base/Result.h"

#include <optional>

namespace cloister {

enum class LoginStage { Connecting, HostKey, SigningIn, Shell }; // In the order in which they happen

// Nothing for a failure that is not a login's.
std::optional<LoginStage> failedStage(const Failure &failure);

// `kind` is one of those for logging in.
Failure loginFailure(Failure::Kind kind, const QString &message, const QString &detail = {},
                     const QString &advice = {});

// The server closed the connection before it said who it is, so no key or password has been offered.
Failure turnedAway(const QString &host, const QString &detail);

} // namespace cloister
