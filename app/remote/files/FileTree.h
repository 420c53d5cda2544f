#pragma once

#include "model/Result.h"
#include "remote/files/TreeEntry.h"

namespace cloister {

// The files of one machine. Every call blocks, and takes many paths so as to save round trips.
class FileTree
{
public:
    using Visitor = std::function<void(TreeEntry)>;

    // How far that machine's clock is ahead of this one's.
    struct ClockLead
    {
        Nanoseconds least{};
        Nanoseconds most{};
    };

    FileTree() = default;
    virtual ~FileTree() = default;
    Q_DISABLE_COPY_MOVE(FileTree)

    // Leaves out those that do not exist.
    virtual Result<void> describe(const QByteArrayList &paths, const Visitor &visit) = 0;
    // What is directly in the folders, all of it or else a failure.
    virtual Result<void> list(const QByteArrayList &folders, const Visitor &visit) = 0;
    // With every link followed. They need not exist.
    virtual Result<QByteArrayList> realPaths(const QByteArrayList &paths) = 0;
    // Known once any other call has succeeded.
    virtual ClockLead clockLead() const { return {}; }
};

} // namespace cloister
