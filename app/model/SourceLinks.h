#pragma once

#include <QList>
#include <QString>

#include <optional>

namespace cloister {

// A place in a source file that a log names, as a traceback or a compiler does.
struct SourceLink
{
    QString path;
    int line = 0;
    qsizetype start = 0; // In the log's text
    qsizetype length = 0;
};

QList<SourceLink> findSourceLinks(const QString &log);

// The last frame of the last Python traceback that is in the user's own code, and not in a library.
std::optional<SourceLink> lastOwnFrame(const QString &log);
// Likewise in the traceback that the text starts with, if it starts with one.
std::optional<SourceLink> ownFrameAtStart(const QString &text);

} // namespace cloister
