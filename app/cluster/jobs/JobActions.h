#pragma once

#include "cluster/Cluster.h"

namespace cloister {

// The form that a wizard or the command line starts from, with its blanks filled from the choices.
JobForm withDefaults(JobForm form, const Choices &choices);

// The likeliest of those that have IPUs. Empty if none is known to.
QString ipuPartition(const QString &account, Choices choices);

// Brings the GPUs and the time down to what the form's partition allows.
JobForm fitToPartition(JobForm form, const Choices &choices);

JobPlan planJob(const JobForm &form, const Choices &choices);
QString defaultJobFolder(const QString &account, const Choices &choices);

// The command that controlJobs() runs, to show first.
QString controlCommandText(JobAction action, const QStringList &jobIds);
void controlJobs(Cluster &cluster, JobAction action, const QStringList &jobIds, QObject *context,
                 const Callback<void> &done);

// The user's jobs that the controller remembers and, if `isEnough` is not content with those, accounting's last days.
void findRecentJobs(Cluster &cluster, const std::function<bool(const QList<Job> &)> &isEnough, QObject *context,
                    const Callback<QList<Job>> &done);

} // namespace cloister
