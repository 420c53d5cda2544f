#pragma once

#include "model/Accounting.h"

namespace cloister {

// What projects have used. Amounts are seconds of each resource: 2 GPUs for a minute are 120 of "gres/gpu".

inline constexpr QLatin1StringView gpuResource{"gres/gpu"};
inline constexpr QLatin1StringView cpuResource{"cpu"};

// One run of anybody's job, as accounting has it.
struct JobRun
{
    QString id;
    QString account;
    QString user;
    QDateTime eligible; // When it could first have started
    QDateTime start;
    QDateTime end;        // The present, while it runs
    Seconds elapsed = 0s; // Without any time for which it was suspended
    std::optional<Seconds> timeLimit;
    Resources held; // Counts, not seconds
};

// A limit on the total that may be used.
struct Allocation
{
    enum class Scope { Project, Member, ParentAccount };

    QString resource;
    Scope scope = Scope::Project;
    qint64 limit = 0;
    std::optional<qint64> used; // As the scheduler counts it against the limit

    std::optional<qint64> left() const { return used ? std::optional(std::max<qint64>(0, limit - *used)) : used; }
};

struct ProjectUse
{
    QString account;
    QList<Allocation> allocations;
    bool hidesAllocations = false;
    bool hidesOthers = false; // Only the user's own jobs are counted
    Resources total;
    QMap<QString, Resources> members;
    QMap<QDate, Resources> weeks; // By their Mondays

    // Counts the part of each of the account's runs that came after `since`.
    void add(const QList<JobRun> &runs, const QDateTime &since, const QDateTime &now);
    // The one of that resource with the least left.
    std::optional<Allocation> tightest(QStringView resource) const;
};

struct UsageReport
{
    QDateTime time; // By the cluster's clock. Invalid if there is no report
    int days = 0;
    QString user;
    QList<ProjectUse> projects;
    Seconds halfLife = 0s; // Past use counts half as much against an allocation after this. Zero if it never fades
    QString resetPeriod;   // "monthly" and the like, if use is counted afresh

    const ProjectUse *project(const QString &account) const;
    // If use goes on as in the last `days`. Nothing if that is unknown, and an invalid time for never.
    std::optional<QDateTime> runsOut(const ProjectUse &project, const Allocation &allocation) const;
};

// How long jobs of one size waited in one partition. Each is a median, by when the jobs were submitted.
struct TypicalWaits
{
    static constexpr int days = 14;

    QDateTime time;
    int jobs = 0;
    bool hidesOthers = false;
    std::optional<Seconds> overall;
    QList<std::optional<Seconds>> byHour; // Of this computer's day
    QList<std::optional<Seconds>> byDay;  // From Monday

    // Jobs with the same of these are alike.
    static QString sizeClass(qint64 gpus, const std::optional<Seconds> &timeLimit);
    static TypicalWaits of(const QList<JobRun> &runs, const QString &sizeClass, const QDateTime &since);
};

} // namespace cloister
