#pragma once

#include "cluster/sites/SiteDraft.h"
#include "model/Login.h"

namespace cloister {

// "/scratch/ada/envs" gives "/scratch/{user}/envs", and the home folder becomes {home}.
QString pathForAnyUser(const QString &path, const Identity &owner);

struct SharedSite
{
    QString text;
    QStringList notes; // What its readers will have to see to, and what may still be the owner's
};

// The file for other people: the host's real name and known keys in place of the owner's login or alias, and
// placeholders in its paths. `owner` may be empty if nobody is logged in. It asks this computer's ssh, and so blocks.
Result<SharedSite> shareSite(SiteDraft draft, Identity owner);

} // namespace cloister
