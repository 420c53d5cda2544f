#pragma once

#include "base/Result.h"
#include "model/Forms.h"

#include <QHash>

namespace cloister::slurm {

// The form that a batch script comes to. What no field stands for stays in `kept` and `command`, word for word.
Result<JobForm> readJobScript(const QString &text);

// This form with the options of sbatch's command line, which override a script's, and with the script's arguments.
JobForm withSubmitLine(JobForm form, const QString &line);

// Moves a kept --gres=ipu:N, --ipus=N or the like into the form's count, if that is just how `request` asks.
// A count that the form has already stays.
JobForm withKeptRequest(JobForm form, const AcceleratorRequest &request);

// False if its kept lines name another interpreter.
bool isShellScript(const JobForm &form);

// The options in a form's kept lines, under their long names and without the dashes.
QHash<QString, QString> keptOptions(const QString &kept);

} // namespace cloister::slurm
