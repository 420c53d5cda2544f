#pragma once

#include "base/Result.h"
#include "model/TreeEntry.h"

namespace cloister {

// A different file that is in the way, and was left alone.
struct FileConflict
{
    QByteArray name;
    FileVersion version;
    bool isNewer = false; // Than the source

    QString reason() const;
};

struct FileProblem
{
    QByteArray name;
    QString reason;
};

// What became of a transfer, or for a dry run what would. Links count as files, and folders do not.
struct TransferReport
{
    qsizetype copiedFiles = 0;
    Bytes copiedBytes = 0;
    qsizetype sameFiles = 0;
    QByteArrayList newNames; // Only for a dry run. A folder's ends in a slash
    QByteArrayList replaced;
    QByteArrayList namedLinks; // Sources that are links themselves, which the user may not have known
    QList<FileConflict> conflicts;
    QList<FileProblem> problems;
    std::optional<Failure> failure; // Why the rest was given up

    bool isComplete() const { return !failure && conflicts.isEmpty() && problems.isEmpty(); }
    // Such as "Copied 3 files (1.2 MB). 2 were already there."
    QString summary(bool isDryRun) const;
};

} // namespace cloister
