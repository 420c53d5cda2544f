#pragma once

#include "cluster/session/Session.h"

namespace cloister {

// The ways to a filled-in job form: the last answers, a template, a script or an earlier job.

std::optional<JobForm> lastJobForm(const Session &session);
Result<void> rememberJobForm(const Session &session, const JobForm &form);

Result<QMap<QString, JobForm>> jobTemplates();
Result<void> saveJobTemplate(const QString &name, const JobForm &form);
Result<void> removeJobTemplate(const QString &name);

// A script on this computer.
Result<JobForm> openJobScript(const QString &path);
// A script on the cluster. Unless it says otherwise, it will run in its own folder.
Async<JobForm> openJobScript(Session &session, QString path, QObject *context);

// The form that made a job, or else as much of it as Slurm remembers.
Task<JobForm> recallJobForm(Session &session, Job job, QObject *context);

} // namespace cloister
