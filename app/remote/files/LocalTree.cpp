#include "remote/files/LocalTree.h"

#include "remote/files/TransferTally.h"
#include "remote/system/FileListing.h"

#include <filesystem>

namespace cloister {

Result<void> LocalTree::describe(const QByteArrayList &paths, const Visitor &visit)
{
    for (const QByteArray &path : paths) {
        if (auto visited = os::describePath(path, visit); !visited)
            return visited;
    }
    return {};
}

Result<void> LocalTree::list(const QByteArrayList &folders, const Visitor &visit)
{
    for (const QByteArray &folder : folders) {
        if (auto visited = os::listFolder(folder, visit); !visited)
            return isTransferStopped() ? fail(transferStopped()) : visited;
    }
    return {};
}

Result<QByteArrayList> LocalTree::realPaths(const QByteArrayList &paths)
{
    QByteArrayList real;
    for (const QByteArray &path : paths) {
        std::error_code error;
        const std::filesystem::path found = std::filesystem::canonical(path.constData(), error);
        real << (error ? path : QByteArray(found.c_str()));
    }
    return real;
}

} // namespace cloister
