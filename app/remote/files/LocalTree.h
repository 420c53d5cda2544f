#pragma once

#include "remote/files/FileTree.h"

namespace cloister {

// This computer's files.
class LocalTree : public FileTree
{
public:
    Result<void> describe(const QByteArrayList &paths, const Visitor &visit) override;
    Result<void> list(const QByteArrayList &folders, const Visitor &visit) override;
    Result<QByteArrayList> realPaths(const QByteArrayList &paths) override;
};

} // namespace cloister
