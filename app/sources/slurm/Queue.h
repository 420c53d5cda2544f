#pragma once

#include "model/Command.h"
#include "model/Job.h"

namespace cloister::slurm {

// Reads the columns that queueQuery() asks for.
Result<QList<Job>> parseQueue(const QString &table, const QString &delimiter);

// One user's jobs, or everyone's if `user` is empty.
Query<QList<Job>> queueQuery(const QString &user);

Query<void> cancelQuery(const QStringList &jobIds);

} // namespace cloister::slurm
