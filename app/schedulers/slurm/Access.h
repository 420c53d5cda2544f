#pragma once

#include "base/Command.h"
#include "model/ClassFacts.h"
#include "model/Reservation.h"

// Who belongs to an account, and who may see what.
namespace cloister::slurm {

struct Settings
{
    QString clusterName;
    QStringList privateData; // "jobs", "users" and so on
};

Result<Settings> parseSettings(const QString &tool, const QString &text);
// "scontrol" gives the controller's, and "sacctmgr" the accounting database's. Each has its own PrivateData.
Query<Settings> settingsQuery(const QString &tool);

struct Rank
{
    bool isOperator = false; // Or more
    QStringList coordinatedAccounts;
};

Query<Rank> rankQuery(const QString &user);

Query<ClassMembers> membersQuery(const Reservation &reservation, const QString &clusterName);

} // namespace cloister::slurm
