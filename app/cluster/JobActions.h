#pragma once

#include "cluster/Cluster.h"

namespace cloister {

// The form that a wizard or the command line starts from, with its blanks filled from the choices.
JobForm withDefaults(JobForm form, const Choices &choices);

// Brings the GPUs and the time down to what the form's partition allows.
JobForm fitToPartition(JobForm form, const Choices &choices);

// Asks Slurm whether it would take the job, and says when it would start. Changes nothing.
void checkJob(Cluster &cluster, const JobForm &form, QObject *context, const Callback<QString> &done);

Plan planJob(const JobForm &form, const Choices &choices);

// Submits a batch job's plan, and gives its ID.
void submitJob(Cluster &cluster, const Plan &plan, QObject *context, const Callback<QString> &done);

// The command that cancelJobs() runs, to show first.
QString cancelCommandText(const QStringList &jobIds);
void cancelJobs(Cluster &cluster, const QStringList &jobIds, QObject *context, const Callback<void> &done);

} // namespace cloister
