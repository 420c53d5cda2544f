#pragma once

#include "model/Forms.h"
#include "tools/FormCheck.h"

namespace cloister::slurm {

// One torchrun on each node, which starts one worker for each GPU.

// For each node's launcher and all its workers. Nothing where the site or the user's options decide.
std::optional<int> torchrunCpus(const JobForm &form, const Choices &choices);

// The form's command with torchrun before its last line, which is a script and its arguments.
QString torchrunLines(const JobForm &form, const Choices &choices);

// Also notices torchrun, accelerate or deepspeed under a launcher that would start too many of them, or too few.
void checkLauncher(FormCheck &check, const JobForm &form);

} // namespace cloister::slurm
