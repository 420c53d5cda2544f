#pragma once

#include "base/Command.h"

#include <QTimeZone>

namespace cloister::slurm {

// Runs a Slurm tool so that its output does not depend on the user's variables, locale or time zone.
Command command(const QString &tool, const QStringList &arguments);

// The same command for another of the site's clusters. An empty name changes nothing.
Command onCluster(Command tool, const QString &cluster);

// Slurm escapes nothing, so fields are parted by a text that no job's name can know.
QString separator();

// Empty for Slurm's many ways of saying nothing: (null), N/A, None and so on.
QString text(QStringView value);
QStringList commaList(QStringView value);

// Keeps sums of counts within an int.
inline constexpr int largestCount = 10'000'000;

// Of CPUs, nodes or tasks. One that is negative or above largestCount is unknown.
std::optional<int> parseCount(QStringView value);

// Seconds since the epoch, or an ISO time, which Slurm prints without its zone.
QDateTime parseTime(QStringView value, const QTimeZone &zone = QTimeZone::LocalTime);

enum class TableEnd {
    Reached,
    ToCome, // So an unfinished row is left out, and is no error
};

// Cuts text into rows of `columns` fields, each ended by `delimiter`. Fields may hold newlines.
Result<QList<QList<QStringView>>> splitRows(const QString &tool, QStringView table, QStringView delimiter,
                                            qsizetype columns, TableEnd tableEnd = TableEnd::Reached);

// The first run of characters that can be no part of a job ID: the delimiter of a saved table.
QString guessDelimiter(QStringView table);

} // namespace cloister::slurm
