#pragma once

#include "cluster/session/SiteSession.h"
#include "model/Sweep.h"

namespace cloister {

// The ways to a filled-in job form: the last answers, a template, a script or an earlier job.

// With `appId`, the last that started that app.
std::optional<JobForm> lastJobForm(const SiteSession &session, const QString &appId = {});
// What a new job may start from: without the name, array and dependency, which belong to the last. A script keeps its
// own.
JobForm carriedOver(const JobForm &last, const Site &site);
Result<void> rememberJobForm(const SiteSession &session, const JobForm &form);

Result<QMap<QString, JobForm>> jobTemplates();
Result<void> saveJobTemplate(const QString &name, const JobForm &form);
Result<void> removeJobTemplate(const QString &name);

// For a script that is at `path` on the cluster, or that has only that name.
Result<JobForm> formOfScript(const QString &path, const QString &text);
// A script on this computer, which is one of the cluster's own if the site is reached locally.
Result<JobForm> openJobScript(const QString &path, const Site &site);
// A script on the cluster. It will be submitted from its own folder.
Async<JobForm> openJobScript(SiteSession &session, QString path, QObject *context);
// The form with its script as that now is on the cluster, and with the user's edits. Nothing if it has not changed.
Task<std::optional<JobForm>> reopenIfChanged(SiteSession &session, JobForm form, QObject *context);

// The form that made a job, or else as much of it as Slurm remembers.
Task<JobForm> recallJobForm(SiteSession &session, Job job, QObject *context);

// The command and script of a job, and the jobs that it waits for.
Task<JobOrigin> findJobOrigin(SiteSession &session, const Job &job, QObject *context);
// Empty unless the job is a sweep that was submitted from this computer.
Sweep sweepOf(const SiteSession &session, const Job &job);

} // namespace cloister
