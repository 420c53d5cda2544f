#pragma once

#include "model/Forms.h"

namespace cloister::slurm {

// "--name=value" for each thing that the form asks of Slurm, but for the account and the folder.
QStringList slurmOptions(const JobForm &form, const Choices &choices);

// One #SBATCH line.
QString directive(const QString &option);

// The variables of a user's profile that would override those options in a script.
QStringList overridingVariables(const QStringList &options);

} // namespace cloister::slurm
