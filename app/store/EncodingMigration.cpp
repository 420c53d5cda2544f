#include "store/Migrations.h"

#include "base/Text.h"
#include "store/JsonFile.h"
#include "store/JsonSyntax.h"

#include <QDir>
#include <QStringDecoder>
#include <QTemporaryFile>

#include <filesystem>

namespace cloister::store {

namespace {

// The first release's guess.
QString guessedText(const QByteArray &bytes, bool isPack)
{
    using Encoding = QStringConverter::Encoding;
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))
        return QStringDecoder(bytes[0] == '\0' ? Encoding::Utf16BE : Encoding::Utf16LE)(bytes);
    const auto marked = QStringConverter::encodingForData(bytes);
    QString text = QStringDecoder(marked.value_or(Encoding::Utf8))(bytes);
    if (marked || std::ranges::any_of(text, [](QChar c) { return c > u'\x7f' && c != QChar::ReplacementCharacter; }))
        return text;
    text = QStringDecoder("windows-1252")(bytes);
    // It read the code page's other additions to Latin-1 wrongly, and a pack's trust rests on the text as it was read.
    for (qsizetype at = 0; isPack && at < std::min(text.size(), bytes.size()); ++at) {
        if (!QStringView(u"€…‘’“”–—").contains(text[at]))
            text[at] = QLatin1Char(bytes[at]);
    }
    return text;
}

// A new file in its place would lose its other names, or change who may read it.
bool isReplaceable(const QFileInfo &file)
{
    std::error_code ignored;
    QTemporaryFile probe(file.canonicalFilePath());
    return file.isWritable() && std::filesystem::hard_link_count(file.filesystemFilePath(), ignored) == 1
           && probe.open() && QFileInfo(probe).ownerId() == file.ownerId()
           && QFileInfo(probe).groupId() == file.groupId();
}

// Gives the path of the copy, which is whole before the file is touched.
std::optional<QString> replaceKeepingCopy(const QFileInfo &file, const QByteArray &before, const QByteArray &after)
{
    const auto permissions = file.permissions() & ~(QFile::ReadUser | QFile::WriteUser | QFile::ExeUser);
    QString copy = file.filePath() + ".before-utf8"_L1;
    for (int number = 2; QFile::exists(copy) && readFile(copy, largestJsonFile) != before; ++number)
        copy = file.filePath() + ".before-utf8-"_L1 + QString::number(number);
    if (isReplaceable(file) && saveFile(copy, before, permissions) && saveFile(file.filePath(), after, permissions))
        return copy;
    return std::nullopt;
}

// Snapshots and jobs' records are left out, as only Cloister writes them.
QFileInfoList filesThatPeopleEdit()
{
    QFileInfoList files;
    for (const QString &top : {configFolder(), dataFolder()}) {
        for (const QString &kind : QStringList{"", "sites", "recipes", "walkthroughs", "packs", "progress", "storage"})
            files << QDir(top + u'/' + kind).entryInfoList({"*.json", "*.cloister", "*.cloister.txt"}, QDir::Files);
    }
    return files;
}

} // namespace

QStringList convertOwnFilesToUtf8()
{
    const QString doneMark = dataFolder() + "/converted-to-utf8.json"_L1;
    if (QFile::exists(doneMark) || (!QFile::exists(configFolder()) && !QFile::exists(dataFolder())))
        return {};
    readInstead({});
    QStringList notes;
    QHash<QByteArray, QByteArray> unsaved;
    for (const QFileInfo &file : filesThatPeopleEdit()) {
        const QString path = QDir::cleanPath(file.filePath());
        const auto before = readFile(path, largestJsonFile);
        if (!before || parseJsonText(*before, path))
            continue;
        const QByteArray after = guessedText(*before, file.suffix().toLower() != u"json").toUtf8();
        if (!parseJsonText(after, path))
            continue;
        if (const auto copy = replaceKeepingCopy(file, *before, after)) {
            notes << Tr::tr("%1 was converted to UTF-8. The original is kept as %2.").arg(path, *copy);
        } else {
            unsaved.insert(*before, after);
            notes << Tr::tr("%1 is in an older encoding, and Cloister could not safely replace it. It still opens. "
                            "Please save it as UTF-8.")
                         .arg(path);
        }
    }
    if (unsaved.isEmpty())
        std::ignore = writeJsonFile(doneMark, {{"format_version", 1}});
    readInstead(unsaved);
    return notes;
}

} // namespace cloister::store
