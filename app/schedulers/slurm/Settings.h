#pragma once

#include "base/Command.h"
#include "model/Partition.h"

namespace cloister::slurm {

// What Cloister needs of `show config`.
struct Settings
{
    QString clusterName;
    QString controller;      // Its host and port
    QStringList privateData; // "jobs", "users" and so on
    Partition::Defaults defaults;
    bool accountsForGpus = true; // Otherwise a job's resources do not list them
    bool hasSlingshot = false;
    bool requiresAccount = false;
    ArrayLimits arrayLimits;
    Seconds usageHalfLife = 0s; // Zero if past use is never forgotten bit by bit
    QString usageResetPeriod;   // "monthly" and the like, or empty
};

Result<Settings> parseSettings(const QString &tool, const QString &text);
// "scontrol" gives the controller's, and "sacctmgr" the accounting database's. Each has its own PrivateData.
Query<Settings> settingsQuery(const QString &tool);

} // namespace cloister::slurm
