#pragma once

#include "model/Job.h"
#include "schedulers/slurm/Gres.h"

namespace cloister::slurm {

// The parts of a job that squeue, sacct and scontrol all print alike.

// Expands the host lists of one answer. A few bytes can stand for many names, so they share one limit.
class NodeLists
{
public:
    static constexpr qsizetype mostNames = 2'000'000;

    // Empty if the list is malformed or there is no room left for it.
    QStringList expand(QStringView list);

private:
    qsizetype m_room = mostNames;
};

// False if it is no job ID.
bool setJobId(Job &job, QStringView id, QStringView rawId);
void setJobNodes(Job &job, QStringView nodeList, NodeLists &lists);
void setJobResources(Job &job, QStringView tres);
// IPUs or Gaudis, unless the job is already known to hold accelerators. `resources` count `times` over.
void setOtherAccelerators(Job &job, const Tres &resources, int times = 1);
void setJobExit(Job &job, QStringView exitCode);
// Also reads the kernel's wait status, which squeue prints in some versions.
void setQueuedJobExit(Job &job, QStringView exitCode);

// "CANCELLED by 123" gives "cancelled".
QString parseJobState(QStringView state);

} // namespace cloister::slurm
