#pragma once

#include <QDateTime>
#include <QString>

#include <chrono>
#include <optional>

namespace cloister {

using namespace std::chrono_literals;

using Bytes = qint64;
using Seconds = std::chrono::seconds;

inline constexpr Bytes KiB = 1024;
inline constexpr Bytes MiB = 1024 * KiB;
inline constexpr Bytes GiB = 1024 * MiB;
inline constexpr Bytes TiB = 1024 * GiB;

std::optional<int> parseInt(QStringView text);

// "62.50G", "20 GB" or a bare number of `bareUnit`s. Suffixes go up in powers of `base`.
std::optional<qint64> parseSize(QStringView text, qint64 bareUnit, int base = 1024);

// Any of Slurm's forms: M, M:S, H:M:S, D-H, D-H:M or D-H:M:S. Seconds may have a fraction.
std::optional<std::chrono::milliseconds> parsePreciseWallTime(QStringView text);
std::optional<Seconds> parseWallTime(QStringView text);

// What a person types: a Slurm form, or "90m", "2h", "1d 12h", "1.5 hours".
std::optional<Seconds> parseTypedDuration(const QString &text);

QString formatSize(Bytes bytes);             // 18.2 GB
QString formatCount(qint64 count);           // 1.2 M
QString formatWallTime(Seconds length);      // 1-02:00:00
QString formatDuration(Seconds length);      // 1 h 12 min
QString spellDuration(Seconds length);       // 1 hour 12 minutes
QString formatMoment(const QDateTime &time); // 14:20, with the day unless that is today

} // namespace cloister
