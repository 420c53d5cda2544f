#pragma once

#include "model/Forms.h"

namespace cloister::slurm {

JobPlan planJob(const JobForm &given, const Choices &choices);

} // namespace cloister::slurm
