#include "tools/system/Files.h"

#include "base/Text.h"
#include "tools/Sections.h"

namespace cloister::machine {

namespace {

Failure missingApp(const JobPlaces &places)
{
    const App app = places.app.value_or(App());
    if (!places.sdk.isEmpty() && places.environment.startsWith(places.sdk + u'/')) {
        const QStringList pip = QStringList{places.environment + "/bin/pip"_L1, "install"} + app.packages;
        return {.source = "check",
                .message = Tr::tr("The SDK's environment has no %1. To add it, run this in a terminal: %2")
                               .arg(app.name, shellJoin(pip)),
                .field = "framework",
                .kind = Failure::Kind::NotReady};
    }
    return {
        .source = "check",
        .message =
            places.environment.isEmpty()
                ? Tr::tr("%1 is not installed: its program, %2, is in none of your environments, and not on the PATH.")
                      .arg(app.name, app.program)
                : Tr::tr("This environment has no %1.").arg(app.name),
        .field = "env",
        .kind = Failure::Kind::AppMissing};
}

} // namespace

Query<QByteArray> readBytesQuery(const QString &path)
{
    return {Command::fromScript("read-file", {path, QString::number(largestTextFile)}),
            [path](const Output &output) -> Result<QByteArray> {
                if (!output.exit.succeeded())
                    return fail(
                        {path, Tr::tr("%1 could not be read.").arg(path), failureOf("read-file", output).detail});
                return QByteArray::fromBase64(output.standardOutput.toLatin1());
            }};
}

Query<QString> readFileQuery(const QString &path)
{
    const Query<QByteArray> bytes = readBytesQuery(path);
    return {bytes.command, [read = bytes.read, path](const Output &output) {
                return read(output).and_then([&path](const QByteArray &saved) { return decodeFile(saved, path); });
            }};
}

Query<PlacesReport> checkJobQuery(const JobPlaces &places, bool prepare)
{
    const Command check = Command::fromScript(
        "check-job", QStringList{prepare ? u"prepare"_s : u"check"_s, places.folder, places.logFolder,
                                 places.environment, places.image, places.app.value_or(App()).program}
                         + places.otherFolders);
    return makeQuery<PlacesReport>(check, [places](const QString &text) -> Result<PlacesReport> {
        const QHash<QString, QString> sections = splitSections(text);
        const auto refusal = [](const QString &field, const QString &message) {
            return fail({.source = "check", .message = message, .field = field, .kind = Failure::Kind::NotReady});
        };
        if (sections.contains("folder"))
            return refusal("folder", Tr::tr("%1 is not a folder, and you may not make it.").arg(places.folder));
        if (sections.contains("log"))
            return refusal("log", Tr::tr("You may not write a log in %1.").arg(places.logFolder));
        if (sections.contains("env"))
            return refusal("env", Tr::tr("There is no environment at %1.").arg(places.environment));
        if (sections.contains("image"))
            return refusal("image", Tr::tr("%1 does not exist.").arg(places.image));
        if (sections.contains("program"))
            return fail(missingApp(places));
        return PlacesReport{QDateTime::fromSecsSinceEpoch(sections["clock"].toLongLong()),
                            sections["made"].split(u'\n', Qt::SkipEmptyParts),
                            sections["lacking"].split(u'\n', Qt::SkipEmptyParts)};
    });
}

Query<void> removeMadeFoldersQuery(const PlacesReport &report)
{
    const QStringList innermostFirst(report.made.crbegin(), report.made.crend());
    return makeQuery<void>({.program = "rmdir", .arguments = QStringList{"--"} + innermostFirst},
                           [](const QString &) { return Result<void>(); });
}

} // namespace cloister::machine
