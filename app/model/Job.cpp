#include "model/Job.h"

#include "base/Text.h"
#include "model/App.h"

#include <QHash>
#include <QRegularExpression>

#include <utility>

namespace cloister {

namespace {

struct TaskRange
{
    int first = 0;
    int last = 0;
    int step = 1;
};

// Reads "1-9:2,12" without expanding it: an array can have millions of tasks. Empty if it is no such list.
QList<TaskRange> readTaskRanges(QStringView text)
{
    static const QRegularExpression form(R"(\A(\d{1,9})(?:-(\d{1,9})(?::([1-9]\d{0,8}))?)?\z)");
    QList<TaskRange> ranges;
    for (const QStringView range : text.tokenize(u',')) {
        const QRegularExpressionMatch match = form.matchView(range);
        const int first = match.capturedView(1).toInt();
        const int last = parseInt(match.capturedView(2)).value_or(first);
        if (!match.hasMatch() || last < first)
            return {};
        ranges << TaskRange{first, last, parseInt(match.capturedView(3)).value_or(1)};
    }
    return ranges;
}

} // namespace

std::optional<JobId> JobId::parse(QStringView text)
{
    text = text.left(text.indexOf(u'@'));
    const auto isDigit = [](QChar letter) { return letter >= u'0' && letter <= u'9'; };
    if (!text.isEmpty() && text.size() <= 12 && std::ranges::all_of(text, isDigit))
        return JobId{.number = text.toLongLong()};

    static const QRegularExpression form(R"(\A(\d{1,12})(?:\+(\d{1,9})|_(\d+)|_\[([\d,:-]+)(?:%(\d+))?\])?\z)");
    const QRegularExpressionMatch match = form.matchView(text);
    if (!match.hasMatch())
        return std::nullopt;
    JobId id{.number = match.capturedView(1).toLongLong(),
             .throttle = parseInt(match.capturedView(5)),
             .component = parseInt(match.capturedView(2))};
    const QStringView tasks = match.capturedView(match.hasCaptured(3) ? 3 : 4);
    if (tasks.isEmpty())
        return id;
    const QList<TaskRange> ranges = readTaskRanges(tasks);
    if (ranges.isEmpty())
        return std::nullopt;
    id.firstTask = ranges.first().first;
    id.lastTask = ranges.last().last;
    id.taskCount = 0;
    for (const auto &[first, last, step] : ranges)
        id.taskCount += (last - first) / step + 1;
    return id;
}

QList<int> JobId::tasksIn(const QString &id)
{
    static const QRegularExpression list(R"(_\[?([\d,:-]+))");
    QList<int> tasks;
    for (const auto &[first, last, step] : readTaskRanges(list.match(id).captured(1))) {
        for (int task = first; task <= last; task += step)
            tasks << task;
    }
    return tasks;
}

void Job::setState(const QString &word)
{
    using enum Phase;
    static const QHash<QString, Phase> phases{
        {"pending", Waiting},     {"running", Running},           {"stopping", Stopping},    {"stopped", Stopped},
        {"completed", Completed}, {"cancelled", Cancelled},       {"revoked", Cancelled},    {"failed", Failed},
        {"timeout", TimedOut},    {"out_of_memory", OutOfMemory}, {"node_fail", NodeFailed}, {"boot_fail", NodeFailed},
        {"preempted", Preempted}, {"deadline", MissedDeadline},   {"completing", Stopping}};
    state = word;
    phase = phases.value(word, Other);
    if (phase == Waiting && reason.startsWith(u"JobHeld"))
        phase = Held;
}

QString Job::appId() const
{
    return comment.startsWith(appMark) && isAppId(comment.sliced(appMark.size())) ? comment.sliced(appMark.size())
                                                                                  : QString();
}

QString Job::arrayId() const
{
    return localId().contains(u'_') ? JobId::onCluster(id.section(u'_', 0, 0), cluster()) : QString();
}

std::optional<Seconds> Job::timeLeft() const
{
    if (!isRunning() || !timeLimit || !elapsed)
        return std::nullopt;
    return std::max(0s, *timeLimit - *elapsed);
}

QString Job::gpuText() const
{
    if (otherAccelerators && !gpuModel.isEmpty())
        return u"%1 × %2"_s.arg(*otherAccelerators).arg(gpuModel);
    if (acceleratorKind != Accelerator::Kind::Gpu)
        return otherAccelerators ? countedKind(*otherAccelerators, acceleratorKind) : kindPlural(acceleratorKind);
    if (!gpus)
        return unknownMark;
    if (*gpus == 0)
        return Tr::tr("none");
    return gpuModel.isEmpty() ? Tr::tr("%n GPU(s)", nullptr, *gpus) : u"%1 × %2"_s.arg(*gpus).arg(gpuModel);
}

QList<Job> foldArrays(const QList<Job> &jobs)
{
    const auto weight = [](const Job &job) {
        return std::tuple(job.isRunning(), !job.hasEnded(), job.hasFailed(), job.phase == Job::Phase::Cancelled);
    };
    const qsizetype singleJobs = std::ranges::count_if(jobs, [](const Job &job) { return !job.id.contains(u'_'); });
    if (singleJobs == jobs.size())
        return jobs;
    QList<Job> folded;
    folded.reserve(singleJobs);
    QHash<QString, qsizetype> places;
    for (const Job &job : jobs) {
        const QString array = job.arrayId();
        if (array.isEmpty()) {
            folded << job;
            continue;
        }
        if (!places.contains(array)) {
            places.insert(array, folded.size());
            folded << job;
            folded.last().taskCount = 0;
        }
        Job &row = folded[places[array]];
        const qint64 count = row.taskCount + job.taskCount;
        QMap<QString, qint64> states = std::exchange(row.taskStates, {});
        const QString waiting = job.isHeld() ? u"held"_s : u"pending"_s;
        states[job.isWaiting() ? waiting : job.state] += job.taskCount;
        if (weight(job) > weight(row))
            row = job;
        row.id = array;
        row.rawId = row.localId();
        row.taskCount = count;
        row.taskStates = states;
    }
    return folded;
}

} // namespace cloister
