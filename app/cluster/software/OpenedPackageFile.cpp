#include "cluster/software/OpenedPackageFile.h"

#include "base/Lists.h"
#include "base/Text.h"
#include "store/JsonFile.h"
#include "tools/software/PackageFiles.h"
#include "tools/system/Files.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace cloister {

namespace {

constexpr qsizetype mostIncludes = 100;

Failure badReference(const QString &from, const QString &path, const QString &why)
{
    return {.source = from, .message = Tr::tr("%1 refers to “%2”, which %3.").arg(from, excerpt(path), why)};
}

// Only a project is uploaded whole, so that "-e ." in a file that was moved cannot send a home folder.
Result<QStringList> uploadsFor(const PathReference &reference, const QString &from, const PackageFile &file)
{
    // pip looks for links beside the file that names them, and then where it runs.
    const QDir beside = QFileInfo(from).dir();
    const bool isBeside = reference.kind == PathReference::Kind::Links && beside.exists(reference.path);
    const QFileInfo found(QDir::cleanPath((isBeside ? beside : QDir(file.folder() + u'/')).filePath(reference.path)));
    const QDir folder(found.filePath());
    if (reference.kind == PathReference::Kind::Links && !found.isFile())
        return transformed(folder.entryInfoList({"*.whl", "*.tar.gz", "*.zip"}, QDir::Files),
                           [](const QFileInfo &entry) { return entry.filePath(); });
    if (!found.exists())
        return fail(badReference(from, reference.path, Tr::tr("is not on this computer")));
    if (found.isDir() && !folder.exists("pyproject.toml") && !folder.exists("setup.py"))
        return fail(badReference(from, reference.path, Tr::tr("has no pyproject.toml or setup.py")));
    return QStringList{found.filePath()};
}

Result<PackageFile> withReferences(PackageFile file)
{
    QList<std::pair<QString, QStringList>> unread{{file.path, file.pip}};
    while (!unread.isEmpty()) {
        const auto [from, lines] = unread.takeFirst();
        for (const PathReference &reference : pathsIn(lines)) {
            if (reference.kind != PathReference::Kind::Include) {
                const auto uploads = uploadsFor(reference, from, file);
                if (!uploads)
                    return fail(uploads.error());
                file.uploads << *uploads;
                continue;
            }
            const QString path = QDir::cleanPath(QFileInfo(from).dir().filePath(reference.path));
            if (path == file.path || file.includes.contains(path))
                continue;
            if (file.includes.size() == mostIncludes)
                return fail({file.path,
                             Tr::tr("%1 includes more than the limit of %2 files.").arg(file.path).arg(mostIncludes)});
            if (!QFileInfo::exists(path))
                return fail(badReference(from, reference.path, Tr::tr("is not on this computer")));
            const auto text = store::readTextFile(path, largestPackageFile);
            if (!text)
                return fail(text.error());
            file.includes.insert(path, *text);
            unread << std::pair(path, requirementLines(*text));
        }
    }
    static const QRegularExpression fullPath(R"(\A(-[erc] ?)?/)");
    for (const QString &line : file.pip.filter(fullPath))
        file.notes << Tr::tr("“%1” is a full path, so Cloister assumes that it is on the cluster.").arg(excerpt(line));
    const QStringList all = distinct(file.uploads);
    file.uploads = filtered(all, [&all](const QString &path) {
        return std::ranges::none_of(all, [&path](const QString &outer) { return path.startsWith(outer + u'/'); });
    });
    return file;
}

} // namespace

Result<PackageFile> openPackageFile(const QString &path)
{
    return store::readTextFile(path, largestPackageFile)
        .and_then([&path](const QString &text) { return readPackageFile(text, path); })
        .and_then([&path](PackageFile file) {
            file.path = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
            return withReferences(std::move(file));
        });
}

Async<PackageFile> openPackageFile(SiteSession &session, QString path, QObject *context)
{
    path = session.identity().resolve(path);
    const auto bytes = co_await session.connection().ask(machine::readBytesQuery(path), context);
    if (!bytes)
        co_return fail(bytes.error());
    auto file = decodeFile(*bytes, path).and_then([&path](const QString &text) { return readPackageFile(text, path); });
    if (!file)
        co_return file;
    file->isOnCluster = true;
    // pip reads a file however it was saved, and YAML allows Windows line ends.
    if (file->kind == PackageFile::Kind::Environment)
        file->isReadableAsSaved = file->text.toUtf8() == QByteArray(*bytes).replace("\r\n", "\n");
    else if (file->isForConda())
        file->isReadableAsSaved = file->text.toUtf8() == *bytes;
    // The check runs in another folder.
    for (QString &channel : file->channels) {
        if (channel.startsWith(u'.')) {
            channel = QDir::cleanPath(file->folder() + u'/' + channel);
            file->text.clear();
        }
    }
    co_return file;
}

} // namespace cloister
