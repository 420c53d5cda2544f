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

// Gives that many bytes, or fewer only at the end.
using Read = std::function<QByteArray(qint64 count)>;

// Reads an uncompressed archive, in the POSIX or GNU format, up to its end mark.
Result<QList<Entry>> listEntries(const Read &read);

// The one folder that holds all of them. Refuses any path or link that leads out of it.
Result<QString> soleFolder(const QList<Entry> &entries);

} // namespace cloister::tar
