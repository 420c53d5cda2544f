#pragma once

#include "base/Result.h"
#include "base/Units.h"

namespace cloister::tar {

inline constexpr qsizetype mostEntries = 500'000;
inline constexpr Bytes largestContents = 100 * GiB;

struct Entry
{
    enum class Kind { File, Folder, SymbolicLink, HardLink, Special };

    QString path;
    Kind kind = Kind::File;
    QString target; // Of a link
    Bytes size = 0;
};

using IsUnwanted = std::function<bool()>;

// Reads all of a tar file, which may be compressed with gzip, unless it becomes unwanted on the way.
Result<QList<Entry>> listEntries(const QString &path, const IsUnwanted &isUnwanted);

// The one folder that holds all of them. Refuses any path or link that leads out of it.
Result<QString> soleFolder(const QList<Entry> &entries);

} // namespace cloister::tar
