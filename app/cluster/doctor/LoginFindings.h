#pragma once

#include "cluster/doctor/Finding.h"
#include "remote/ssh/SshRoute.h"

// The steps of an SSH login, for a Doctor. They open no connection of their own, which a site might count as a failed
// login, but read how far the real one got.
namespace cloister {

struct RouteCheck
{
    QList<Finding> findings;
    std::optional<SshRoute> route; // Nothing if a step failed
};

// The settings and the name. Blocks.
RouteCheck checkRoute(const QString &destination);

// The port, the host key, logging in and the login shell, up to the one that failed. `asked` is what the user was
// asked, and nothing if the login was there before. Blocks.
QList<Finding> loginFindings(const SshRoute &route, const std::optional<Failure> &failure,
                             const std::optional<QStringList> &asked);

} // namespace cloister
