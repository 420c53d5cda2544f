#pragma once

#include "model/Command.h"
#include "model/Job.h"

namespace cloister::slurm {

// Reads the columns that queueQuery() asks for.
Result<QList<Job>> parseQueue(const QString &table, const QString &delimiter);

// One user's jobs, or everyone's if `user` is empty.
Query<QList<Job>> queueQuery(const QString &user);

// With the jobs that ended in the last few minutes, which the controller still remembers.
Query<QList<Job>> recentJobsQuery(const QString &user);

} // namespace cloister::slurm
