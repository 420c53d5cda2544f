#pragma once

#include "model/TreeEntry.h"

#include <span>

namespace cloister {

// One file, link or new folder that is to be copied.
struct FileCopy
{
    TreeEntry source;
    QByteArray name;
    std::optional<FileVersion> replaces; // Nothing else at the destination may be overwritten

    // A large file goes in pieces, and can be resumed. The rest go in batches.
    bool isLarge() const { return source.size() > MiB; }
    // Provided that its bytes turn out to be the source's.
    bool mayResumeFrom(const TreeEntry &part) const
    {
        return part.isOwn && part.size() > 0 && part.size() <= source.size();
    }
};

using FileCopies = std::span<const FileCopy *const>;

struct TransferPlan
{
    QByteArray destination;
    bool destinationExists = false;
    QList<FileCopy> copies;         // Each folder is followed at once by what is in it
    QByteArrayList readOnlyFolders; // Full paths. They stay writable until everything has arrived

    QByteArray pathOf(const FileCopy &copy) const { return joinPath(destination, copy.name); }

    // The hidden file in which a large file grows until it is whole. Another version of the source has another one.
    QByteArray partPathOf(const FileCopy &copy) const;
    // How the path of every version's part begins.
    QByteArray partPrefixOf(const FileCopy &copy) const;

    std::vector<const FileCopy *> select(const std::function<bool(const FileCopy &)> &isWanted) const;
};

// For what a transfer keeps at the destination while it works, so that it is never copied as a source.
QByteArray temporaryName();
bool isTemporaryName(const QByteArray &name);

} // namespace cloister
