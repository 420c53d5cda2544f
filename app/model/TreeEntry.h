#pragma once

#include "base/Units.h"

#include <QByteArray>

// Paths in a transfer are bytes, because a file's name need not be text.
namespace cloister {

using Nanoseconds = std::chrono::nanoseconds;

// Nanoseconds reach only to the year 2262, and a damaged file may claim more.
inline Nanoseconds timeSinceEpoch(Seconds whole, Nanoseconds fraction)
{
    constexpr Seconds farthest(9'000'000'000);
    return std::clamp(whole, -farthest, farthest) + fraction;
}

// Tells one state of a file from a later one.
struct FileVersion
{
    quint64 inode = 0;
    Bytes size = 0;
    Nanoseconds modified{}; // Since the epoch

    bool operator==(const FileVersion &) const = default;
};

// A file, folder or link, as lstat describes it.
struct TreeEntry
{
    enum class Kind : quint8 { File, Folder, Link, Special };

    QByteArray path;   // From the root
    QByteArray target; // Of a link
    FileVersion version;
    Nanoseconds changed{}; // The ctime, which no program can set back
    int mode = 0;
    Kind kind = Kind::File;
    bool isReadable = true; // For a folder: it can be listed and entered
    bool isWritable = true; // Known only for a folder
    bool isOwn = true;

    bool isFile() const { return kind == Kind::File; }
    bool isFolder() const { return kind == Kind::Folder; }
    // How much there is to copy.
    Bytes size() const { return isFile() ? version.size : 0; }
    bool isUnchangedSince(const TreeEntry &earlier) const
    {
        return version == earlier.version && changed == earlier.changed;
    }
};

inline QByteArray joinPath(const QByteArray &folder, const QByteArray &name)
{
    return folder.isEmpty() || name.isEmpty() || folder.endsWith('/') ? folder + name : folder + '/' + name;
}

// Empty for a bare name.
inline QByteArray folderPart(const QByteArray &path)
{
    return path.left(std::max<qsizetype>(path.lastIndexOf('/'), path.startsWith('/') ? 1 : 0));
}

inline QByteArray namePart(const QByteArray &path)
{
    return path.sliced(path.lastIndexOf('/') + 1);
}

// On one line, with \xNN for each byte that is not printable text.
QString displayName(const QByteArray &path);

} // namespace cloister
