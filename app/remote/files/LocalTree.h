#pragma once

#include "remote/files/FileTree.h"

struct stat;

namespace cloister {

// This computer's files. It uses the system's own calls, because Qt's lose a name that is not UTF-8.
class LocalTree : public FileTree
{
public:
    Result<void> describe(const QByteArrayList &paths, const Visitor &visit) override;
    Result<void> list(const QByteArrayList &folders, const Visitor &visit) override;
    Result<QByteArrayList> realPaths(const QByteArrayList &paths) override;
};

// Both leave out the path, a link's target, and what the user may do with it.
TreeEntry entryFromStat(const struct stat &facts);
std::optional<TreeEntry> entryAt(const QByteArray &path);

} // namespace cloister
