#pragma once

#include "base/Command.h"
#include "model/Job.h"
#include "remote/Connection.h"

namespace cloister::slurm {

// Reads the columns that historyQuery() asks for. Steps are summed into their jobs, without Cloister's own.
Result<QList<Job>> parseHistory(const QString &table, const QString &delimiter);
Query<QList<Job>> historyQuery(const QString &user, int fromDaysAgo, int toDaysAgo = 0);
// Without their steps' figures.
Query<QList<Job>> tasksQuery(const QStringList &arrayIds, const QString &cluster);

// The runs of a job that went back in the queue come as one job. An empty `cluster` is the login's own.
Async<QList<Job>> fetchHistory(Connection &connection, QString user, int days, QString cluster, QObject *context);

} // namespace cloister::slurm
