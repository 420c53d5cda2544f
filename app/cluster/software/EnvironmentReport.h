#pragma once

#include "model/Environment.h"
#include "model/Forms.h"
#include "remote/Connection.h"

namespace cloister {

// What an environment would take, found before anything is built.
struct EnvironmentReport
{
    bool isSolved = false; // Not if there is no conda yet, nothing to solve, or it is being built already
    QList<Package> packages;
    Bytes download = 0;
    Bytes space = 0;
    qint64 files = 0;
    bool mayNotFit = false;
    QString summary;
    QStringList warnings;
};

// A dry run for the plan's architecture and GPUs, set against the quota that applies.
// It fails if the plan is for GPUs and the framework is not. Without `mayInstallConda` it changes nothing.
Async<EnvironmentReport> checkEnvironment(Connection &connection, EnvironmentPlan plan, Choices choices,
                                          bool mayInstallConda, QObject *context);

// Measures the storage area that holds a folder. If that fails, it has no quotas.
Task<StorageArea> measureRoom(Connection &connection, QString place, Choices choices, QObject *context);

EnvironmentReport reportOn(const EnvironmentPlan &plan, const QList<Package> &packages, const StorageArea &area);

} // namespace cloister
