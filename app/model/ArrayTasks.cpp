#include "model/ArrayTasks.h"

namespace cloister {

void forEachTask(const Job &job, const std::function<void(const Job &)> &visit)
{
    constexpr qint64 mostTasks = 1'000'000;
    const auto id = job.id.endsWith(u']') ? JobId::parse(job.id) : std::nullopt;
    if (!id || id->taskCount > mostTasks) {
        visit(job);
        return;
    }
    Job task = job;
    task.taskCount = 1;
    const QString stem = job.id.section(u'[', 0, 0);
    for (const QString &range : job.id.section(u'[', 1).chopped(1).section(u'%', 0, 0).split(u',')) {
        const QString span = range.section(u':', 0, 0);
        const int last = span.section(u'-', -1).toInt();
        const int step = parseInt(range.section(u':', 1)).value_or(1);
        for (int number = span.section(u'-', 0, 0).toInt(); number <= last; number += step) {
            task.id = stem + QString::number(number);
            visit(task);
        }
    }
}

} // namespace cloister
