#pragma once

#include "base/Command.h"
#include "model/Job.h"

namespace cloister::slurm {

QString usualLogPattern(const Job &job);
// Fills in %j, %A, %a, %x and the like, as sbatch does.
QString expandLogPattern(const QString &pattern, const Job &job);

Query<JobLogs> logsQuery(const Job &job);
// `askedFor` is the log that the job was submitted with, if that is known.
JobLogs withFullPaths(JobLogs logs, const Job &job, const QString &askedFor, const QString &home);

struct BatchScript
{
    QString submitLine; // From Slurm 21.08, with accounting
    QString text;       // Empty once Slurm has forgotten it
};

Query<BatchScript> batchScriptQuery(const Job &job);

} // namespace cloister::slurm
