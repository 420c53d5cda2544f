#pragma once

#include "base/Command.h"
#include "model/Login.h"
#include "model/Sample.h"
#include "model/Site.h"

namespace cloister::machine {

Result<Identity> parseIdentity(const QString &text);
// Each probe is "ID=PROGRAM": a scheduler, and the program that tells its version.
Query<Identity> identityQuery(const QStringList &schedulerProbes);

// A text that changes when the host restarts. Only Linux has one.
Query<QString> bootQuery();

Result<HostLoad> parseLoad(const QString &text);

// Of another host, reached from the connected one, unless `address` is empty.
Query<HostLoad> loadQuery(const IpuRules &ipu, const QString &address = {});

// Runs `command` on another host by the cluster's own ssh, without prompts.
Command onHost(const QString &address, const Command &command);

} // namespace cloister::machine
