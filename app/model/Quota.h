#pragma once

#include "base/Result.h"
#include "base/Units.h"

namespace cloister {

// Space in bytes, or a number of files, against its limits.
struct Usage
{
    std::optional<qint64> used;
    std::optional<qint64> soft;
    std::optional<qint64> hard;
    std::optional<Seconds> graceLeft;
    bool graceExpired = false;
    bool unreliable = false;

    std::optional<qint64> limit() const { return soft ? soft : hard; }
    std::optional<double> fraction() const;
    std::optional<qint64> room() const; // Under limit(), and 0 once that is passed
    bool isOver() const;
};

struct Quota
{
    // Whose use the figures count.
    enum class Scope { User, Group, Project, Disk };

    QString path; // Or the device, as `quota` prints it
    Scope scope = Scope::User;
    QString owner;
    QString tool;
    Usage space;
    Usage files;

    bool hasLimit() const { return space.limit() || files.limit(); }
    bool isOver() const { return space.isOver() || files.isOver(); }
    double fullness() const;
    QString scopeText() const;
};

// A folder worth measuring, and what is known of it.
struct StorageArea
{
    QString label;
    QString path;
    QString tool;                      // The program that reads its quota, or "df". Empty to choose by file system
    std::optional<Quota::Scope> scope; // What df measures here, if not the whole disk
    QString note;
    QString backup;
    QString purge;
    bool isGuess = false; // Left out without a word if it does not exist

    QString fileSystem;
    QList<Quota> quotas; // The one that will stop the user first comes first
    QString siteReport;  // What `quota` printed, where that is the site's own program
    std::optional<Failure> failure;
    QDateTime updated;

    // With its grace periods counted down since it was measured.
    StorageArea asOf(const QDateTime &now) const;
};

// The names in JSON and in site files, in the order of the enumeration.
const QStringList &scopeKeywords();
QString keyword(Quota::Scope scope);

// What a StorageArea's tool may be. The last is df, which runs beside any other.
const QStringList &quotaTools();

// Under the tightest of its limits. Nothing if no limit is known.
std::optional<qint64> freeSpaceIn(const StorageArea &area);

} // namespace cloister
