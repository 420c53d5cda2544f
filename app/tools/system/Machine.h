#pragma once

#include "base/Command.h"
#include "model/Login.h"
#include "model/Sample.h"
#include "model/Site.h"

namespace cloister::machine {

// Each probe is "ID=PROGRAM": a scheduler, and the program that tells its version.
Query<Identity> identityQuery(const QStringList &schedulerProbes);

// A text that changes when the host restarts. Only Linux has one.
Query<QString> bootQuery();

// Of another host, reached from the connected one, unless `address` is empty.
Query<HostLoad> loadQuery(const IpuRules &ipu, const QString &address = {});

// Gives those of `names` that are not on the login shell's PATH.
Query<QStringList> missingToolsQuery(const QStringList &names);

} // namespace cloister::machine
