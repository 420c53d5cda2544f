#pragma once

#include "cluster/storage/StorageWatch.h"
#include "model/PathText.h"

namespace cloister {

struct FilePlace
{
    PathText path;
    QString label;
    QString icon;
};

// Home, each storage area and the bookmarks. No folder comes twice.
QList<FilePlace> filePlaces(const QString &home, const QList<StorageArea> &areas, const QList<PathText> &bookmarks);
// The same for a cluster, with the bookmarks that are stored for it.
QList<FilePlace> filePlaces(const SiteSession &session, const StorageWatch &storage);

// The area whose quota counts in a folder. `realFolder` is the same one with its links followed.
std::optional<StorageArea> areaHolding(const QList<StorageArea> &areas, const PathText &folder,
                                       const PathText &realFolder);

// Home, its SSH keys and the top of each storage area. It waits for the accounts, which projects' areas are named
// after.
Task<QList<PathText>> protectedFolders(SiteSession &session, StorageWatch &storage, QObject *context);

// The name for what an archive holds: "data" for data.tar.gz. Empty if it is no archive.
QString unpackedName(const QString &name);

// Why that cannot name a new file or folder. Empty if it can.
QString problemWithName(const QString &name);

} // namespace cloister
