#pragma once

#include "model/Job.h"

namespace cloister::slurm {

// The parts of a job that squeue, sacct and scontrol all print alike.

// False if it is no job ID.
bool setJobId(Job &job, QStringView id, QStringView rawId);
void setJobNodes(Job &job, QStringView nodeList);
void setJobResources(Job &job, QStringView tres);
void setJobExit(Job &job, QStringView exitCode);

// "CANCELLED by 123" gives "cancelled".
QString parseJobState(QStringView state);

} // namespace cloister::slurm
