#pragma once

#include "base/Command.h"
#include "model/Job.h"

namespace cloister::slurm {

// Reads the columns that queueQuery() asks for.
Result<QList<Job>> parseQueue(const QString &table, const QString &delimiter);

// One user's jobs, and everyone's, with a row for each task.
Query<QList<Job>> queueQuery(const QString &user);
Query<QList<Job>> wholeQueueQuery();

// Everyone's jobs, with one row for an array's waiting tasks. That spares squeue most of its work on a large queue.
Query<QList<Job>> compactQueueQuery();

// With the jobs that ended in the last few minutes, which the controller still remembers.
Query<QList<Job>> recentJobsQuery(const QString &user);

// Whether the cluster shares its jobs with others.
Query<bool> isFederatedQuery();

// Spares `squeue --user` the request in which it asks that every time.
void keepToThisCluster(Command &squeue);

} // namespace cloister::slurm
