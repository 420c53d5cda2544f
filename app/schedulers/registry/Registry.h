#pragma once

#include "schedulers/SchedulerType.h"

namespace cloister {

// The only place that knows which schedulers there are.
const QList<SchedulerType> &schedulerTypes();
QStringList schedulerIds();
// For machine::identityQuery().
QStringList schedulerProbes();

// The one that the site file names, or else the first that fits the host.
const SchedulerType &schedulerTypeFor(const Site &site, const Identity &identity, bool hasOwnAccelerators);

// That scheduler's. If it has none, the first that there are.
JobScripts jobScripts(const QString &schedulerId);
// As the scheduler would whose header it has. This needs no login.
Result<JobForm> readAnyJobScript(const QString &text);

bool saysSchedulerIsBusy(const Failure &failure);

} // namespace cloister
