#pragma once

#include "model/Files.h"
#include "remote/Connection.h"

namespace cloister {

// What is directly in a folder on the cluster, for showing.
struct FolderListing
{
    static constexpr qsizetype mostEntries = 10'000;

    QList<FileEntry> entries;
    bool isCut = false; // The folder holds more
};

Async<FolderListing> listFolder(Connection &connection, QString path, QObject *context);

} // namespace cloister
