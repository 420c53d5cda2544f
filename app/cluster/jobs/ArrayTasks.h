#pragma once

#include "model/Job.h"

// Keeping track of one array's tasks, or of one plain job, across Slurm's lists. Each of those has only some of them.
namespace cloister {

// The job with that ID, or the tasks of that array.
QList<Job> tasksOf(const QString &id, const QList<Job> &jobs);

// In the order of their IDs. Of a task that is in both, `newer` has the word.
QList<Job> mergeTasks(const QList<Job> &known, const QList<Job> &newer);

// Likewise, where `queued` is all that the controller lists. Waiting tasks share an ID such as 70_[3-9], which changes
// as each one starts, so an earlier such ID would count them twice.
QList<Job> mergeQueuedTasks(QList<Job> known, const QList<Job> &queued);

} // namespace cloister
