#include "base/Text.h"
#include "demo/slurm/Fields.h"
#include "demo/slurm/Tools.h"

#include <QRegularExpression>

namespace cloister::demo {

namespace {

const QString todaysLesson = QStringLiteral("gpu-course");
const QString tomorrowsLesson = QStringLiteral("gpu-course-day2");

const QStringList &learnerNames()
{
    static const QStringList names = splitWords(
        "amara bilal carmen dmitri elif farid greta hana imani jonas kavya liam mei nadia oskar priya quinn rosa sven "
        "tariq uma viktor wanjiru xin yusuf zofia anouk bruno chidi dagny");
    return names;
}

struct LessonJob
{
    qint64 id = 0;
    QString user;
    QString state = QStringLiteral("PENDING");
    QString reason = QStringLiteral("None");
    qint64 submitted = 0;
    qint64 started = 0;
    qint64 ended = 0;
    qint64 limit = 1800;
    QString node;
    int exitStatus = 0;
    QString reservation = todaysLesson;
};

qint64 lessonBegan(qint64 now)
{
    return now - now % 3600 - 3600;
}

void endLessonJob(LessonJob &job, qsizetype learner, qint64 round)
{
    constexpr qint64 outcomes = 5;
    const qint64 luck = (learner + round) % outcomes;
    job.state = luck == 0 ? u"FAILED"_s : u"COMPLETED"_s;
    job.exitStatus = luck == 0 ? 1 : 0;
}

// Most go round and round: they wait 3 minutes, run for 16, and read their results for 5.
LessonJob workingJob(qsizetype learner, qint64 now)
{
    constexpr qint64 period = 24;
    const qint64 minutes = now / 60 + learner * 7;
    const qint64 age = minutes % period;
    const qint64 round = minutes / period;
    LessonJob job{.id = 900'000 + round % 3000 * learnerNames().size() + learner,
                  .user = learnerNames()[learner],
                  .submitted = (now / 60 - age) * 60};
    if (age < 3) {
        job.reason = age == 2 ? u"Resources"_s : u"Priority"_s;
        return job;
    }
    job.state = "RUNNING";
    job.started = job.submitted + 180;
    job.node = u"teach%1"_s.arg((job.started / 60) % 16 / 4 + 1);
    if (age >= 19) {
        job.ended = job.started + 960;
        endLessonJob(job, learner, round);
    }
    return job;
}

// Four are stuck in the ways that every class has, and two have not begun.
QList<LessonJob> lessonJobsAt(qint64 now)
{
    constexpr qsizetype working = 24;
    QList<LessonJob> jobs;
    for (qsizetype learner = 0; learner < working; ++learner)
        jobs << workingJob(learner, now);
    const qint64 then = lessonBegan(now) + 2400;
    const auto add = [&](LessonJob job) {
        job.id = 899'000 + jobs.size();
        job.user = learnerNames()[jobs.size()];
        job.submitted = then;
        jobs << job;
    };
    add({.state = "FAILED", .started = then, .ended = then + 2, .node = "teach1", .exitStatus = 127});
    add({.state = "OUT_OF_MEMORY", .started = then, .ended = then + 190, .node = "teach3"});
    add({.reason = "Priority", .reservation = {}});
    add({.reason = "PartitionTimeLimit", .limit = 259'200});
    return jobs;
}

// In the order of the class view's columns, which is the same for squeue and sacct.
QString lessonRow(const LessonJob &job, qint64 now, const QString &delimiter)
{
    const qint64 elapsed = job.started == 0 ? 0 : (job.ended > 0 ? job.ended : now) - job.started;
    const QStringList cells{QString::number(job.id),
                            QString::number(job.id),
                            job.user,
                            job.state,
                            job.reason,
                            QString::number(job.submitted),
                            QString::number(job.started),
                            QString::number(job.ended),
                            formatWallTime(Seconds(elapsed)),
                            formatWallTime(Seconds(job.limit)),
                            job.node,
                            "cpu=32,mem=128000M,node=1,gres/gpu=1",
                            u"%1:0"_s.arg(job.exitStatus),
                            job.reservation,
                            "first-gpu"};
    return cells.join(delimiter) + delimiter + u'\n';
}

QString lessonTable(qint64 now, const QString &arguments, bool isQueue)
{
    static const QRegularExpression separator(R"(\|[0-9a-f]{8}\|)");
    const QString delimiter = separator.match(arguments).captured();
    QString table;
    for (const LessonJob &job : lessonJobsAt(now)) {
        if (!isQueue || job.ended == 0 || now - job.ended < endedJobLife)
            table += lessonRow(job, now, delimiter);
    }
    return table;
}

QMap<QString, qint64> reservationStarts(qint64 now)
{
    return {{todaysLesson, lessonBegan(now)}, {tomorrowsLesson, lessonBegan(now) + 86'400}};
}

std::optional<Output> answerAboutAccess(const Command &command)
{
    if (command.arguments == QStringList{"show", "config"})
        return Output{"ClusterName             = demo\nPrivateData             = none\n"};
    if (command.arguments.contains(u"withcoord"))
        return Output{"None||\n"};
    if (!command.arguments.contains(u"withsubaccounts"))
        return std::nullopt;
    QString table;
    for (const QString &name : learnerNames())
        table += u"%1|%2|\n"_s.arg(demoAccounts.first(), name);
    return Output{table};
}

} // namespace

std::optional<Output> answerCourse(Simulation &simulation, const Command &command)
{
    const qint64 now = simulation.realNow;
    const QString arguments = command.arguments.join(u' ');
    if (command.program == u"check-shared")
        return Output{simulation.findEnvironment(command.arguments.value(0)) ? u"@@ usable\n"_s : u"@@ missing\n"_s};
    // The demo's sbatch has no --begin, and needs none for a reservation that is still to come.
    if (command.program == u"sbatch" && arguments.startsWith("--test-only --begin="_L1)) {
        Command trial = command;
        trial.arguments.removeAt(1);
        return sbatch(simulation, trial, {});
    }
    if (command.program == u"scontrol" || command.program == u"sacctmgr")
        return answerAboutAccess(command);
    const bool isQueue = command.program == u"squeue";
    if ((isQueue || command.program == u"sacct") && arguments.contains(",Reservation"_L1))
        return Output{lessonTable(now, arguments, isQueue)};
    return std::nullopt;
}

Records reservationRecords(const Simulation &simulation, const Command &command)
{
    const auto timeText = [&](qint64 time) {
        return slurmTime(simulation, time - simulation.realNow + simulation.now, command);
    };
    Records records;
    const QMap<QString, qint64> starts = reservationStarts(simulation.realNow);
    for (const auto &[name, start] : starts.asKeyValueRange()) {
        records.append({name,
                        {u"ReservationName=%1 StartTime=%2 EndTime=%3 Duration=04:00:00"_s.arg(
                             name, timeText(start), timeText(start + 14'400)),
                         u"Nodes=teach[1-4] NodeCnt=4 Features=(null) PartitionName=(null) Flags=SPEC_NODES"_s,
                         u"Users=(null) Groups=(null) Accounts=%1 Licenses=(null) State=%2"_s.arg(
                             demoAccounts.first(), start <= simulation.realNow ? u"ACTIVE"_s : u"INACTIVE"_s)}});
    }
    return records;
}

std::optional<qint64> waitForReservation(const Simulation &simulation, const QString &name)
{
    const QMap<QString, qint64> starts = reservationStarts(simulation.realNow);
    return starts.contains(name) ? std::optional(std::max<qint64>(0, starts[name] - simulation.realNow)) : std::nullopt;
}

} // namespace cloister::demo
