#include "model/ProjectUse.h"

#include "base/Lists.h"
#include "base/Text.h"

#include <QSet>

#include <cmath>
#include <numbers>

namespace cloister {

namespace {

QDate mondayOf(const QDateTime &time)
{
    const QDate day = time.toLocalTime().date();
    return day.addDays(1 - day.dayOfWeek());
}

std::optional<Seconds> medianWait(QList<Seconds> waits)
{
    std::ranges::sort(waits);
    return waits.isEmpty() ? std::nullopt : std::optional(waits[waits.size() / 2]);
}

} // namespace

void ProjectUse::add(const QList<JobRun> &runs, const QDateTime &since, const QDateTime &now)
{
    for (QDate week = mondayOf(since); week <= mondayOf(now); week = week.addDays(7))
        weeks.insert(week, weeks.value(week));
    for (const JobRun &run : runs) {
        if (run.account != account)
            continue;
        const double busyShare = double(run.elapsed.count()) / double(std::max<qint64>(1, run.start.secsTo(run.end)));
        const QDateTime end = std::min(run.end, now + 1h);
        for (QDateTime from = std::max(run.start, since); from < end;) {
            const QDate week = mondayOf(from);
            const QDateTime until = std::min(end, week.addDays(7).startOfDay());
            const qint64 seconds = qRound64(double(from.secsTo(until)) * std::min(1.0, busyShare));
            for (const auto &[resource, count] : run.held.asKeyValueRange()) {
                for (Resources *sum : {&total, &members[run.user], &weeks[week]})
                    (*sum)[resource] += count * seconds;
            }
            from = until;
        }
    }
}

std::optional<Allocation> ProjectUse::tightest(QStringView resource) const
{
    const QList<Allocation> known =
        filtered(allocations, [resource](const Allocation &each) { return each.resource == resource && each.used; });
    return known.isEmpty() ? std::nullopt : std::optional(std::ranges::min(known, {}, &Allocation::left));
}

const ProjectUse *UsageReport::project(const QString &account) const
{
    const auto found = std::ranges::find(projects, account.toLower(), &ProjectUse::account);
    return found != projects.end() ? &*found : nullptr;
}

std::optional<QDateTime> UsageReport::runsOut(const ProjectUse &project, const Allocation &allocation) const
{
    using enum Allocation::Scope;
    if (!allocation.used || allocation.scope == ParentAccount || (allocation.scope == Project && project.hidesOthers))
        return std::nullopt;
    const auto left = double(allocation.left().value_or(0));
    if (left == 0)
        return time;
    const Resources recent = allocation.scope == Member ? project.members.value(user) : project.total;
    const double rate = double(recent.value(allocation.resource)) / (days * 86400.0);
    double seconds = rate > 0 ? left / rate : qInf();
    if (halfLife > 0s) {
        // The count approaches the level at which it fades as fast as it grows.
        const double fading = std::numbers::ln2 / double(halfLife.count());
        const double headroom = rate / fading - double(allocation.limit);
        seconds = headroom > 0 ? std::log1p(left / headroom) / fading : qInf();
    }
    constexpr double tenYears = 10 * 365 * 86400.0;
    return seconds < tenYears ? time.addSecs(qint64(seconds)) : QDateTime();
}

QString TypicalWaits::sizeClass(qint64 gpus, const std::optional<Seconds> &timeLimit)
{
    const auto firstAbove = [](qint64 amount, const QList<qint64> &steps) {
        return std::ranges::lower_bound(steps, amount) - steps.begin();
    };
    const qint64 minutes = std::chrono::ceil<std::chrono::minutes>(timeLimit.value_or(9999h)).count();
    return u"%1/%2"_s.arg(firstAbove(gpus, {0, 1, 2, 4, 8, 32})).arg(firstAbove(minutes, {60, 6 * 60LL, 24 * 60LL}));
}

TypicalWaits TypicalWaits::of(const QList<JobRun> &runs, const QString &sizeClass, const QDateTime &since)
{
    // An array's later tasks wait for its earlier ones, which says nothing of the queue.
    QHash<QString, JobRun> firstRuns;
    for (const JobRun &run : runs) {
        if (run.eligible < since || run.eligible > run.start
            || TypicalWaits::sizeClass(run.held.value(gpuResource), run.timeLimit) != sizeClass)
            continue;
        JobRun &first = firstRuns[run.id.section(u'_', 0, 0)];
        if (first.id.isEmpty() || run.start < first.start)
            first = run;
    }
    QList<Seconds> all;
    QList<QList<Seconds>> hours(24);
    QList<QList<Seconds>> weekdays(7);
    for (const JobRun &run : std::as_const(firstRuns)) {
        const QDateTime local = run.eligible.toLocalTime();
        for (QList<Seconds> *waits : {&all, &hours[local.time().hour()], &weekdays[local.date().dayOfWeek() - 1]})
            *waits << Seconds(run.eligible.secsTo(run.start));
    }
    return {.jobs = int(all.size()),
            .overall = medianWait(all),
            .byHour = transformed(hours, medianWait),
            .byDay = transformed(weekdays, medianWait)};
}

} // namespace cloister
