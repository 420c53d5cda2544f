#pragma once

#include "base/Command.h"
#include "model/Job.h"

namespace cloister::slurm {

// Reads the columns that historyQuery() asks for. Steps are summed into their jobs, without Cloister's own.
Result<QList<Job>> parseHistory(const QString &table, const QString &delimiter);
Query<QList<Job>> historyQuery(const QString &user, int days);

} // namespace cloister::slurm
