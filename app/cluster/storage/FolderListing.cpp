#include "cluster/storage/FolderListing.h"

#include "tools/system/Files.h"

namespace cloister {

Async<FolderListing> listFolder(Connection &connection, QString path, QObject *context)
{
    const auto entries =
        co_await connection.ask(machine::listFilesQuery(path, FolderListing::mostEntries + 1), context);
    if (!entries)
        co_return fail(entries.error());
    co_return FolderListing{entries->mid(0, FolderListing::mostEntries), entries->size() > FolderListing::mostEntries};
}

} // namespace cloister
