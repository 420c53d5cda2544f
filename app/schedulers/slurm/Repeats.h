#pragma once

#include "model/Forms.h"
#include "tools/FormCheck.h"

namespace cloister::slurm {

// Jobs that run their command more than once: for each task of a sweep, or again when their time runs out.

// They set the task's own value of each parameter.
QString sweepLines(const JobForm &form);

// The arguments of sbatch that restarts need. None if the form has no restarts.
QStringList restartOptions(const JobForm &form);
// `work` as it is, if the form has no restarts.
QString withRestarts(const JobForm &form, const QString &work);

void checkSweep(FormCheck &check, const JobForm &form, const Choices &choices);
void checkRestarts(FormCheck &check, const JobForm &form);

JobTotal totalOf(const JobForm &form, const Choices &choices);

} // namespace cloister::slurm
