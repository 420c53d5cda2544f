#pragma once

#include "cluster/Cluster.h"

namespace cloister {

// The ways to a filled-in job form: the last answers, a template, a script or an earlier job.

std::optional<JobForm> lastJobForm(const Cluster &cluster);
Result<void> rememberJobForm(const Cluster &cluster, const JobForm &form);

Result<QMap<QString, JobForm>> jobTemplates();
Result<void> saveJobTemplate(const QString &name, const JobForm &form);
Result<void> removeJobTemplate(const QString &name);

// A script on this computer.
Result<JobForm> openJobScript(const QString &path);
// A script on the cluster. Unless it says otherwise, it will run in its own folder.
void openJobScript(Cluster &cluster, const QString &path, QObject *context, const Callback<JobForm> &done);

// The form that made a job, or else as much of it as Slurm remembers.
void recallJobForm(Cluster &cluster, const Job &job, QObject *context,
                   const std::function<void(const JobForm &)> &done);

} // namespace cloister
