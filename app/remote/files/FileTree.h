#pragma once

#include "base/Result.h"
#include "model/TreeEntry.h"

namespace cloister {

// The files of one machine. Every call blocks, and takes many paths so as to save round trips.
class FileTree
{
public:
    using Visitor = std::function<void(TreeEntry)>;

    FileTree() = default;
    virtual ~FileTree() = default;
    Q_DISABLE_COPY_MOVE(FileTree)

    // Leaves out those that do not exist, or are in a folder that the user may not open.
    virtual Result<void> describe(const QByteArrayList &paths, const Visitor &visit) = 0;
    // What is directly in the folders, all of it or else a failure. One that has gone counts as empty.
    virtual Result<void> list(const QByteArrayList &folders, const Visitor &visit) = 0;
    // With every link followed. They need not exist.
    virtual Result<QByteArrayList> realPaths(const QByteArrayList &paths) = 0;
    // By that machine's clock, or a little earlier. Known once any other call has succeeded.
    virtual Nanoseconds now() const { return std::chrono::system_clock::now().time_since_epoch(); }
};

} // namespace cloister
