#pragma once

#include "model/JobForm.h"
#include "schedulers/slurm/JobDetails.h"
#include "schedulers/slurm/Logs.h"

namespace cloister::slurm {

// The form that made a job, as far as its script and command line tell. `known` is what the job's record says.
JobForm recalledForm(const Job &job, JobForm known, const BatchScript &script);

JobOrigin originOf(const Job &job, const BatchScript &script, const JobDetails &details);

} // namespace cloister::slurm
