#pragma once

#include "base/Command.h"

namespace cloister::slurm {

// The ID in sbatch's answer.
Result<QString> parseSubmission(const QString &tool, const QString &text);

// The form's field that a refusal is about. Empty if its words do not say.
QString refusedField(const QString &refusal);

// Gives the job's ID, or nothing if the reply was lost and the job may or may not be in the queue.
Query<std::optional<QString>> submitQuery(const Command &sbatch);

// When the job would start, if Slurm says. The call locks the controller, so it is made only on request.
Query<QDateTime> testOnlyQuery(const Command &sbatch);

} // namespace cloister::slurm
