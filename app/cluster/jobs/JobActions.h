#pragma once

#include "cluster/Cluster.h"

namespace cloister {

// The command that controlJobs() runs, to show first.
QString controlCommandText(JobAction action, const QStringList &jobIds);
void controlJobs(Cluster &cluster, JobAction action, const QStringList &jobIds, QObject *context,
                 const Callback<void> &done);

// The user's jobs that the controller remembers and, if `isEnough` is not content with those, accounting's last days.
void findRecentJobs(Cluster &cluster, const std::function<bool(const QList<Job> &)> &isEnough, QObject *context,
                    const Callback<QList<Job>> &done);

} // namespace cloister
