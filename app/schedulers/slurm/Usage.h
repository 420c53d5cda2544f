#pragma once

#include "model/ProjectUse.h"
#include "remote/Connection.h"

namespace cloister::slurm {

// Everyone's runs that `filter`, which is options of sacct, lets through. Those that never started are left out.
Async<QList<JobRun>> fetchRuns(Connection &connection, QStringList filter, int days, QObject *context);

// Reads sshare's tree of Account, User, GrpTRESMins and GrpTRESRaw. An account that it lacks is hidden.
ProjectUse allocationsIn(const QString &tree, const QString &account, const QString &user);
// Reads `scontrol -o show assoc_mgr flags=qos`.
QList<Allocation> qosAllocationsIn(const QString &records, const QString &account, const QString &defaultQos);
// One for each account, with only its allocations.
Async<QList<ProjectUse>> fetchAllocations(Connection &connection, QStringList accounts, QString user, QString cluster,
                                          QObject *context);

} // namespace cloister::slurm
