#include "cluster/jobs/ArrayTasks.h"

#include "base/Text.h"

#include <algorithm>

namespace cloister {

QList<Job> tasksOf(const QString &id, const QList<Job> &jobs)
{
    QList<Job> tasks;
    for (const Job &job : jobs) {
        if (!id.isEmpty() && job.id.startsWith(id) && (job.id == id || job.arrayId() == id))
            tasks << job;
    }
    return tasks;
}

QList<Job> mergeTasks(const QList<Job> &known, const QList<Job> &newer)
{
    QMap<QString, Job> byId;
    for (const Job &task : known + newer)
        byId.insert(task.id, task);
    QList<Job> tasks = byId.values();
    std::ranges::sort(tasks, naturalLess, &Job::id);
    return tasks;
}

QList<Job> mergeQueuedTasks(QList<Job> known, const QList<Job> &queued)
{
    known.removeIf([](const Job &task) { return task.isWaiting() && task.id.contains(u'['); });
    return mergeTasks(known, queued);
}

} // namespace cloister
