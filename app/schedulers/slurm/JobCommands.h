#pragma once

#include "model/Forms.h"

namespace cloister::slurm {

// What a job's script runs, as against what it asks Slurm for.

// What makes a new shell a login shell with the job's software. Empty if a plain login shell will do.
QString startUpLines(const JobForm &form, const Choices &choices);
QString sensorsLine(const JobForm &form, const Choices &choices);
// Where the last command starts, past any comments after it and the lines that it is continued on.
qsizetype lastCommandLine(const QStringList &lines);

// All that follows the header of a script that is submitted. `command` is the form's, with any blank lines round it.
QString batchBody(const JobForm &form, const QString &command, const Choices &choices);
// Starts an interactive shell with those words of srun.
QString shellLines(const JobForm &form, QStringList srun, const Choices &choices);

} // namespace cloister::slurm
