#include "store/JsonFile.h"

#include "base/Text.h"
#include "store/JsonSyntax.h"

#include <QDir>
#include <QFileInfo>
#include <QLockFile>
#include <QSaveFile>
#include <QStandardPaths>
#include <QUrl>

namespace cloister::store {

namespace {

QHash<QByteArray, QByteArray> unsavedMigrations;

} // namespace

QString configFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/cloister"_L1;
}

QString dataFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/cloister"_L1;
}

QString siteDataPath(const QString &kind, const QString &siteKey)
{
    return u"%1/%2/%3"_s.arg(dataFolder(), kind, QString::fromLatin1(QUrl::toPercentEncoding(siteKey, "@")));
}

// The names of files tell which sites and jobs are the user's.
void makePrivateFolder(const QString &path)
{
    if (QFileInfo::exists(path))
        return;
    makePrivateFolder(QFileInfo(path).absolutePath());
    QDir().mkdir(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

Result<QByteArray> readFile(const QString &path, Bytes limit)
{
    QFile file(path);
    const bool opened = path == u"-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly);
    if (!opened)
        return fail({path, Tr::tr("%1 could not be read: %2.").arg(path, file.errorString())});
    QByteArray bytes;
    for (QByteArray piece; bytes.size() <= limit && file.size() <= limit && !(piece = file.read(MiB)).isEmpty();)
        bytes += piece;
    if (std::max(bytes.size(), file.size()) > limit)
        return fail({path, Tr::tr("%1 is larger than the limit of %2.").arg(path, formatSize(limit))});
    return unsavedMigrations.value(bytes, bytes);
}

Result<QString> readTextFile(const QString &path, Bytes limit)
{
    return readFile(path, limit).and_then([&path](const QByteArray &bytes) { return decodeFile(bytes, path); });
}

void readInstead(const QHash<QByteArray, QByteArray> &migrated)
{
    unsavedMigrations = migrated;
}

Result<Json> parseJsonFile(const QByteArray &bytes, const QString &name, int knownVersion)
{
    Result<Json> json = parseJsonText(bytes, name);
    if (!json)
        return json;
    if (!json->is_object() || !json->contains("format_version") || !json->at("format_version").is_number_unsigned()) {
        return fail(lineFailure(
            name, lineOfField(bytes, u"format_version"_s),
            Tr::tr("the file must be a JSON object with \"format_version\": %1, a whole number with no quotes")
                .arg(knownVersion)));
    }
    if (json->at("format_version") > knownVersion) {
        return fail({.source = name,
                     .message = Tr::tr("%1 was written for a newer Cloister.").arg(name),
                     .advice = Tr::tr("Update Cloister to open it.")});
    }
    return json;
}

Json withFormat(int version, const Json &fields)
{
    Json json{{"format_version", version}};
    json.update(fields);
    return json;
}

Result<void> saveFile(const QString &path, const QByteArray &bytes, QFile::Permissions permissions)
{
    QSaveFile file(path);
    // In some releases of Qt, commit() overlooks that its own flush found the disk full.
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(permissions) || file.write(bytes) < 0 || !file.flush()
        || !file.commit())
        return fail({path, Tr::tr("%1 could not be saved: %2.").arg(path, file.errorString())});
    return {};
}

Result<void> writeJsonFile(const QString &path, const Json &json, int indent)
{
    makePrivateFolder(QFileInfo(path).path());
    return saveFile(path, QByteArray::fromStdString(json.dump(indent) + '\n'), QFile::ReadOwner | QFile::WriteOwner);
}

Result<Json> readStoredFile(const QString &path, int knownVersion, Bytes limit)
{
    if (!QFile::exists(path))
        return Json::object();
    return readFile(path, limit)
        .and_then([&](const QByteArray &bytes) { return parseJsonFile(bytes, path, knownVersion); })
        .map_error([](Failure why) {
            if (why.advice.isEmpty())
                why.advice = Tr::tr("Cloister ignores this file, and will not overwrite it. Fix it or delete it.");
            return why;
        });
}

Failure damageFailure(const QString &path, const std::exception &error)
{
    return {path, Tr::tr("%1 is damaged.").arg(path), QString::fromUtf8(error.what())};
}

Result<void> rewriteStoredFile(const QString &path, const std::function<Result<Json>()> &make)
{
    makePrivateFolder(QFileInfo(path).path());
    QLockFile lock(path + ".lock"_L1);
    if (!lock.tryLock(500ms)) {
        const QString cause = lock.error() == QLockFile::PermissionError ? Tr::tr("its folder is not writable")
                                                                         : Tr::tr("it is in use, or its disk is full");
        return fail({path, Tr::tr("%1 could not be saved: %2.").arg(path, cause)});
    }
    return make().and_then([&path](const Json &json) -> Result<void> {
        // It must be possible to read it back.
        if (std::ssize(json.dump(2)) >= largestJsonFile)
            return fail(
                {path, Tr::tr("%1 would be larger than the limit of %2.").arg(path, formatSize(largestJsonFile))});
        return writeJsonFile(path, json);
    });
}

} // namespace cloister::store
