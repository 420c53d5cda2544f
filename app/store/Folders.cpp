#include "store/Folders.h"

#include "base/Text.h"

#include <QDir>
#include <QStandardPaths>

namespace cloister::store {

QStringList foldersOf(const QString &kind)
{
    // Each of these has the user's own first.
    const QStringList config = QStandardPaths::standardLocations(QStandardPaths::GenericConfigLocation);
    const QStringList data = QStandardPaths::standardLocations(QStandardPaths::GenericDataLocation);
    QStringList bases = config.mid(0, 1) + data.mid(0, 1) + config.mid(1) + QStringList{"/etc"} + data.mid(1);
    bases.removeDuplicates();

    QStringList folders;
    for (const QString &base : std::as_const(bases))
        folders.prepend(QDir::cleanPath(base + "/cloister/"_L1 + kind));
    folders.prepend(":/"_L1 + kind);
    return folders;
}

QMap<QString, QFileInfo> filesOf(const QString &kind)
{
    QMap<QString, QFileInfo> files;
    for (const QString &folder : foldersOf(kind)) {
        for (const QFileInfo &file : QDir(folder).entryInfoList({"*.json"}, QDir::Files))
            files.insert(file.completeBaseName().toLower(), file);
    }
    return files;
}

} // namespace cloister::store
