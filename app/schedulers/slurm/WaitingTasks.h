#pragma once

#include "base/Command.h"
#include "model/Job.h"

#include <QHash>

// The controller keeps one record for an array's waiting tasks, and squeue prints one row for it. A task that was
// changed or requeued has a record of its own, and squeue merges that into the same row, where its figures are lost.
namespace cloister::slurm {

struct WaitingRecords
{
    QHash<QString, qint64> sharedTasks; // By array: how many tasks its shared record holds
    bool wouldBeMerged = false;

    // Whether each row of several tasks is exactly a shared record. A federation's other clusters, or a change
    // between the two requests, can make it otherwise.
    bool accountFor(const QList<Job> &rows) const;
};

// A light request, which Slurm has had since 24.05.
Query<WaitingRecords> waitingRecordsQuery();

// Whether a row stands for tasks that wait for different reasons.
bool hasMergedReasons(const QList<Job> &jobs);

// A row for each task, as `squeue -r` gives them if none was merged.
Result<QList<Job>> withRowForEachTask(const QList<Job> &jobs);

} // namespace cloister::slurm
