#pragma once

#include "model/Forms.h"
#include "model/JobForm.h"
#include "tools/ScriptText.h"

namespace cloister {

// The form that a wizard or the command line starts from, with its blanks filled from the choices.
JobForm withDefaults(JobForm form, const Choices &choices);

// The likeliest of those that have IPUs. Empty if none is known to.
QString ipuPartition(const QString &account, Choices choices);

// Brings the GPUs and the time down to what the form's partition allows.
JobForm fitToPartition(JobForm form, const Choices &choices);

JobPlan planJob(const JobForm &form, const Choices &choices);

} // namespace cloister
