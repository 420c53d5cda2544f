#include "cluster/files/FilePlaces.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "store/FileShortcuts.h"

#include <QRegularExpression>

namespace cloister {

QList<FilePlace> filePlaces(const QString &home, const QList<StorageArea> &areas, const QList<PathText> &bookmarks)
{
    QList<FilePlace> places;
    const auto add = [&places](const FilePlace &place) {
        if (std::ranges::count(places, place.path, &FilePlace::path) == 0)
            places << place;
    };
    add({pathText(home), Tr::tr("Home"), "home"});
    for (const StorageArea &area : areas) {
        const bool isAmbiguous = std::ranges::count(areas, area.label, &StorageArea::label) > 1;
        add({pathText(area.path), isAmbiguous ? pathText(area.path) : area.label, "storage"});
    }
    for (const PathText &folder : bookmarks)
        add({folder, folder == u"/" ? folder : fileNameOf(folder), "bookmark"});
    return places;
}

QList<FilePlace> filePlaces(const SiteSession &session, const StorageWatch &storage)
{
    const auto shortcuts = store::FileShortcuts::load(session.storageKey()).value_or(store::FileShortcuts());
    return filePlaces(session.identity().home, storage.areas(), shortcuts.bookmarks);
}

std::optional<StorageArea> areaHolding(const QList<StorageArea> &areas, const PathText &folder,
                                       const PathText &realFolder)
{
    std::optional<StorageArea> best;
    for (const StorageArea &area : areas) {
        const PathText top = pathText(area.path);
        // The area's own path may be a link, but a link inside it can lead anywhere.
        const bool holds =
            isWithin(realFolder, top) || (isWithin(folder, top) && realFolder.endsWith(folder.sliced(top.size())));
        if (holds && (!best || area.path.size() > best->path.size()))
            best = area;
    }
    return best;
}

Task<QList<PathText>> protectedFolders(SiteSession &session, StorageWatch &storage, QObject *context)
{
    if (!storage.accounts().hasData()) {
        const QList<Feed *> needed{&storage.accounts()};
        co_await fetchAll(needed, context);
    }
    const Identity &identity = session.identity();
    const QStringList folders =
        QStringList{identity.home, identity.home + "/.ssh"_L1} + identity.scratchFolders + storage.possibleTops();
    co_return transformed(distinct(folders), [](const QString &folder) { return pathText(QDir::cleanPath(folder)); });
}

QString unpackedName(const QString &name)
{
    static const QRegularExpression archive(R"(\A(.+)\.(zip|tgz|tar(\.(gz|bz2|xz|zst))?)\z)",
                                            QRegularExpression::CaseInsensitiveOption);
    return archive.match(name).captured(1);
}

QString problemWithName(const QString &name)
{
    if (name.isEmpty() || pathBytes(name) == "." || pathBytes(name) == "..")
        return Tr::tr("Type a name.");
    return pathBytes(name).contains('/')
               ? Tr::tr("A name cannot contain a slash. To move something, use Cut and Paste.")
               : QString();
}

} // namespace cloister
