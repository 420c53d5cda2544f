#pragma once

#include "model/Command.h"
#include "model/Job.h"

namespace cloister::slurm {

// Fills in %j, %A, %a, %x and the like, as sbatch does.
QString expandLogPattern(const QString &pattern, const Job &job);

Query<JobLogs> logsQuery(const Job &job);

// The end of a file, and then with `follow` whatever is added to it.
Command readLogCommand(const QString &path, bool follow);

// The script of a batch job, while Slurm still has it.
Query<QString> batchScriptQuery(const Job &job);

} // namespace cloister::slurm
