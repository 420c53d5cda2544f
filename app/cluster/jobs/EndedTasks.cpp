#include "cluster/jobs/EndedTasks.h"

#include "base/Lists.h"
#include "cluster/jobs/ArrayTasks.h"

#include <QSet>

namespace cloister {

namespace {

QMap<QString, qint64> arraySizes(const QList<Job> &jobs)
{
    QMap<QString, qint64> sizes;
    for (const Job &job : jobs) {
        if (const QString array = job.arrayId(); !array.isEmpty())
            sizes[array] += job.taskCount;
    }
    return sizes;
}

} // namespace

Task<> EndedTasks::follow(QList<Job> queue)
{
    const QMap<QString, qint64> queued = arraySizes(queue);
    const QMap<QString, qint64> known = arraySizes(addedTo(queue));
    QStringList incomplete;
    for (const auto &[array, size] : known.asKeyValueRange()) {
        if (!m_askedAt.contains(array) || size < m_sizes.value(array))
            incomplete << array;
        m_sizes[array] = std::max(m_sizes.value(array), size);
    }
    // Accounting may be a moment behind the controller, or may never hear of a task.
    if (m_isAsking || incomplete.isEmpty() || (queued == m_askedAt && m_repeatsLeft == 0))
        co_return;
    m_repeatsLeft = queued == m_askedAt ? m_repeatsLeft - 1 : 2;
    m_askedAt = queued;
    m_isAsking = true;
    const auto found = co_await m_session.scheduler().fetchEndedTasks(incomplete, this);
    m_isAsking = false;
    const auto belongs = [&queued](const Job &task) { return task.hasEnded() && queued.contains(task.arrayId()); };
    m_tasks = filtered(mergeTasks(m_tasks, found.value_or(QList<Job>())), belongs);
    emit changed();
}

QList<Job> EndedTasks::addedTo(const QList<Job> &queue) const
{
    if (m_tasks.isEmpty())
        return queue;
    QSet<QString> ids;
    QSet<QString> arrays;
    for (const Job &job : queue) {
        ids.insert(job.id);
        arrays.insert(job.arrayId());
    }
    return queue + filtered(m_tasks, [&](const Job &task) {
               return arrays.contains(task.arrayId()) && !ids.contains(task.id);
           });
}

} // namespace cloister
