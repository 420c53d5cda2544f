#pragma once

#include "base/Command.h"
#include "model/Job.h"

// The controller keeps one record for an array's waiting tasks, and squeue prints one row for it. A task that was
// changed or requeued has a record of its own, and squeue merges that into the same row, where its figures are lost.
namespace cloister::slurm {

// Whether squeue would merge any such task. It is a light request, which Slurm has had since 24.05.
Query<bool> wouldMergeTasksQuery();

// Whether a row stands for tasks that wait for different reasons.
bool hasMergedReasons(const QList<Job> &jobs);

// A row for each task, as `squeue -r` gives them if none was merged.
Result<QList<Job>> withRowForEachTask(const QList<Job> &jobs);

} // namespace cloister::slurm
