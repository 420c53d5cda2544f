#pragma once

#include "base/Command.h"
#include "model/LogFigures.h"
#include "model/LogHit.h"

#include <QHash>

namespace cloister::machine {

// The end of a file, and then with `follow` whatever is added to it.
Command readLogCommand(const QString &path, bool follow);
Query<QString> endOfLogQuery(const QString &path);

// A negative offset counts from the end. Nothing if there is no such file.
Query<std::optional<QByteArray>> logPieceQuery(const QString &path, Bytes offset, Bytes length);

Query<QList<LogHit>> searchLogQuery(const QString &path, const QString &text, Qt::CaseSensitivity sensitivity);
// One hit, or none.
Query<QList<LogHit>> firstErrorQuery(const QString &path);

struct LogSample
{
    Bytes size = 0;
    QList<LogFigure> figures; // None if the size is the one that was known
};
Query<LogSample> logFiguresQuery(const QString &path, Bytes knownSize);

// The last line that is not blank of each that exists, by its path.
Query<QHash<QString, QString>> lastLinesQuery(const QStringList &paths);

} // namespace cloister::machine
