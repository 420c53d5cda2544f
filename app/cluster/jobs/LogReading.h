#pragma once

#include "cluster/session/SiteSession.h"
#include "model/LogFigures.h"
#include "model/LogHit.h"

namespace cloister {

// What can be found out from a log, however long it is, without fetching it.

Async<QList<LogHit>> searchLog(SiteSession &session, const QString &path, const QString &text,
                               Qt::CaseSensitivity sensitivity, QObject *context);
Async<QList<LogHit>> findFirstError(SiteSession &session, const QString &path, QObject *context);

// The lines before a place in a log, and those from it on, as plain text.
Async<std::pair<QString, QString>> readAround(SiteSession &session, QString path, Bytes offset, QObject *context);
// Nothing if there is no such file.
Async<std::optional<QByteArray>> readLogPiece(SiteSession &session, const QString &path, Bytes offset, Bytes length,
                                              QObject *context);

Task<std::optional<Explanation>> diagnoseEnding(SiteSession &session, JobLogs logs, bool hasFailed, QObject *context);

// By the tasks' IDs, in one request. `pattern` is their array's.
Async<QHash<QString, QString>> readLastLines(SiteSession &session, QList<Job> tasks, QString pattern, QObject *context);

// The figures in a job's output and errors. It reads a log again only if that has grown.
class FigureReader
{
public:
    Task<> read(SiteSession &session, JobLogs logs, QObject *context);
    QList<LogFigure> figures() const;
    // Only pieces of a long log are read.
    bool isSampled() const;
    // A long log costs more to read.
    Seconds pause() const;

private:
    QMap<QString, Bytes> m_sizes;
    QMap<QString, QList<LogFigure>> m_figures;
};

} // namespace cloister
