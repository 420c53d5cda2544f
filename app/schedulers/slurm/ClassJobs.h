#pragma once

#include "base/Command.h"
#include "model/ClassFacts.h"

// The jobs of a reservation's people. Where it is known who they are, also those that were submitted without it.
namespace cloister::slurm {

Result<QList<ClassJob>> parseClassJobs(const QString &tool, const QString &table, const QString &delimiter);

// With the jobs that ended in the last few minutes, which the controller still remembers.
Query<QList<ClassJob>> classQueueQuery(const Reservation &reservation, const std::optional<QStringList> &members);
Query<QList<ClassJob>> classHistoryQuery(const Reservation &reservation, const QStringList &accounts, Seconds lookBack);

} // namespace cloister::slurm
