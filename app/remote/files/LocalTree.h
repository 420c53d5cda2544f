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

// Without a link's target, or what the user may do with it.
TreeEntry entryFromStat(const struct stat &facts);

// For the call that has just failed. The detail is the system's own words.
Failure systemFailure(const QByteArray &path);

} // namespace cloister
