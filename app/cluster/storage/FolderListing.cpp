#include "cluster/storage/FolderListing.h"

#include "tools/system/Files.h"

namespace cloister {

void listFolder(Connection &connection, const QString &path, QObject *context, const Callback<FolderListing> &done)
{
    const auto cutToSize = [](const QList<FileEntry> &entries) {
        return FolderListing{entries.mid(0, FolderListing::mostEntries), entries.size() > FolderListing::mostEntries};
    };
    connection.ask(machine::listFilesQuery(path, FolderListing::mostEntries + 1), context,
                   [done, cutToSize](const Result<QList<FileEntry>> &entries) { done(entries.map(cutToSize)); });
}

} // namespace cloister
