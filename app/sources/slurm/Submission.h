#pragma once

#include "model/Command.h"

namespace cloister::slurm {

// The ID in sbatch's answer.
Result<QString> parseSubmission(const QString &tool, const QString &text);
Query<QString> submitQuery(const Command &sbatch);

// When the job would start, if Slurm says. The call locks the controller, so it is made only on request.
Query<QDateTime> testOnlyQuery(const Command &sbatch);

} // namespace cloister::slurm
