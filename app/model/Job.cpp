#include "model/Job.h"

#include "model/Text.h"

#include <QRegularExpression>

namespace cloister {

namespace {

// Counts "1-9:2,12" without expanding it: an array can have millions of tasks.
bool readTasks(QStringView ranges, JobId &id)
{
    static const QRegularExpression form(R"(\A(\d{1,9})(?:-(\d{1,9})(?::([1-9]\d{0,8}))?)?\z)");
    id.isArray = true;
    id.taskCount = 0;
    for (const QStringView range : ranges.tokenize(u',')) {
        const QRegularExpressionMatch match = form.matchView(range);
        const int first = match.capturedView(1).toInt();
        const int last = parseInt(match.capturedView(2)).value_or(first);
        if (!match.hasMatch() || last < first)
            return false;
        id.taskCount += (last - first) / parseInt(match.capturedView(3)).value_or(1) + 1;
        id.firstTask = id.firstTask.value_or(first);
        id.lastTask = last;
    }
    return true;
}

} // namespace

std::optional<JobId> JobId::parse(QStringView text)
{
    static const QRegularExpression form(R"(\A(\d{1,12})(?:\+(\d{1,9})|_(\d+)|_\[([\d,:-]+)(?:%(\d+))?\])?\z)");
    const QRegularExpressionMatch match = form.matchView(text);
    if (!match.hasMatch())
        return std::nullopt;
    JobId id{.number = match.capturedView(1).toLongLong(),
             .throttle = parseInt(match.capturedView(5)),
             .component = parseInt(match.capturedView(2))};
    const QStringView tasks = match.capturedView(match.hasCaptured(3) ? 3 : 4);
    if (!tasks.isEmpty() && !readTasks(tasks, id))
        return std::nullopt;
    return id;
}

std::optional<Seconds> Job::timeLeft() const
{
    if (!isRunning() || !timeLimit || !elapsed)
        return std::nullopt;
    return std::max(0s, *timeLimit - *elapsed);
}

QString Job::gpuText() const
{
    if (!gpus)
        return unknownMark;
    if (*gpus == 0)
        return Tr::tr("none");
    return gpuModel.isEmpty() ? counted(*gpus, Tr::tr("%1 GPU"), Tr::tr("%1 GPUs"))
                              : u"%1 × %2"_s.arg(*gpus).arg(gpuModel);
}

} // namespace cloister
