#include "store/JsonFile.h"

#include "model/Text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QLockFile>
#include <QRegularExpression>
#include <QSaveFile>
#include <QSet>
#include <QStandardPaths>

namespace cloister::store {

namespace {

constexpr int deepestNesting = 32;
constexpr qsizetype mostKeys = 10'000;

struct Malformed
{
    QString problem;
};

Failure syntaxFailure(const QByteArray &utf8, const QString &name, const Json::parse_error &error)
{
    static const QRegularExpression trailingComma(R"(,\s*[\]}]\z)");
    const auto position = static_cast<qsizetype>(error.byte);
    const QString before = QString::fromUtf8(utf8.left(position));
    const qsizetype line = before.chopped(before.isEmpty() ? 0 : 1).count(u'\n');
    const QString lineText = QString::fromUtf8(utf8).section(u'\n', line, line);

    QString cause = QString::fromUtf8(error.what()).section(": "_L1, 1);
    if (before.contains(trailingComma))
        cause = Tr::tr("there is a comma before the closing bracket");
    else if (lineText.contains(QRegularExpression(u"[“”‘’]"_s)))
        cause = Tr::tr("there is a curly quote where JSON needs a straight one (\")");
    else if (utf8.trimmed().isEmpty())
        cause = Tr::tr("the file is empty");
    return {name, Tr::tr("%1, line %2: %3.").arg(name, QString::number(line + 1), cause), excerpt(lineText)};
}

// Throws what is wrong with it. It keeps no value, as with a callback the parser is quadratic in the length of a list.
void checkShape(const QByteArray &utf8)
{
    using Event = Json::parse_event_t;
    QList<QSet<QString>> openObjects;
    const auto inspect = [&openObjects](int depth, Event event, Json &parsed) {
        if (depth > deepestNesting)
            throw Malformed{Tr::tr("is nested more than %1 deep").arg(deepestNesting)};
        if (event == Event::object_start) {
            openObjects.emplace_back();
        } else if (event == Event::object_end) {
            openObjects.removeLast();
        } else if (event == Event::key) {
            const auto key = parsed.get<QString>();
            if (openObjects.last().contains(key))
                throw Malformed{Tr::tr("has \"%1\" twice").arg(excerpt(key))};
            if (openObjects.last().size() == mostKeys)
                throw Malformed{Tr::tr("has more than %1 fields in one object").arg(mostKeys)};
            openObjects.last().insert(key);
        }
        return event == Event::object_start || event == Event::array_start || event == Event::key;
    };
    std::ignore = Json::parse(utf8.begin(), utf8.end(), inspect, true, true);
}

// The names of files tell which sites and jobs are the user's.
void makePrivateFolder(const QString &path)
{
    if (QFileInfo::exists(path))
        return;
    makePrivateFolder(QFileInfo(path).absolutePath());
    QDir().mkdir(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

} // namespace

QString configFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/cloister"_L1;
}

QString dataFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/cloister"_L1;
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
    return bytes;
}

Result<Json> parseJsonFile(const QByteArray &bytes, const QString &name, int knownVersion)
{
    const QByteArray utf8 = decodeText(bytes).toUtf8();
    Json json;
    try {
        checkShape(utf8);
        json = Json::parse(utf8.begin(), utf8.end(), nullptr, true, true);
    } catch (const Json::parse_error &error) {
        return fail(syntaxFailure(utf8, name, error));
    } catch (const Json::exception &error) {
        return fail({name, Tr::tr("%1 is not valid JSON.").arg(name), QString::fromUtf8(error.what())});
    } catch (const Malformed &error) {
        return fail({name, u"%1 %2."_s.arg(name, error.problem)});
    }

    if (!json.is_object() || !json.contains("format_version") || !json["format_version"].is_number_unsigned()) {
        return fail(
            {name, Tr::tr("%1 must be a JSON object with \"format_version\": %2, a whole number with no quotes.")
                       .arg(name, QString::number(knownVersion))});
    }
    if (json["format_version"] > knownVersion) {
        return fail({.source = name,
                     .message = Tr::tr("%1 was written for a newer Cloister.").arg(name),
                     .advice = Tr::tr("Update Cloister to open it.")});
    }
    return json;
}

Failure fieldFailure(const QString &path, const QString &error)
{
    return {path, u"%1: %2."_s.arg(path, error)};
}

Result<void> writeJsonFile(const QString &path, const Json &json, int indent)
{
    makePrivateFolder(QFileInfo(path).path());
    QSaveFile file(path);
    // In some releases of Qt, commit() overlooks that its own flush found the disk full.
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)
        || file.write(QByteArray::fromStdString(json.dump(indent) + '\n')) < 0 || !file.flush() || !file.commit())
        return fail({path, Tr::tr("%1 could not be saved: %2.").arg(path, file.errorString())});
    return {};
}

Result<Json> readStoredFile(const QString &path, int knownVersion, Bytes limit)
{
    if (!QFile::exists(path))
        return Json::object();
    return readFile(path, limit)
        .and_then([&](const QByteArray &bytes) { return parseJsonFile(bytes, path, knownVersion); })
        .map_error([](Failure why) {
            if (why.advice.isEmpty())
                why.advice = Tr::tr("Cloister does without it, and will not overwrite it. Mend it or delete it.");
            return why;
        });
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
