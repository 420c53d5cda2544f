#include "sources/system/Files.h"

#include "model/Text.h"
#include "sources/Sections.h"

namespace cloister::machine {

Query<QString> readFileQuery(const QString &path)
{
    return {Command::fromScript("read-file", {path, QString::number(largestTextFile)}),
            [path](const Output &output) -> Result<QString> {
                if (!output.exit.succeeded())
                    return fail(
                        {path, Tr::tr("%1 could not be read.").arg(path), failureOf("read-file", output).detail});
                return decodeText(QByteArray::fromBase64(output.standardOutput.toLatin1()));
            }};
}

Query<QDateTime> checkJobQuery(const JobPlaces &places, bool prepare)
{
    const Command check =
        Command::fromScript("check-job", {prepare ? u"prepare"_s : u"check"_s, places.folder, places.logFolder,
                                          places.environment, places.image, places.program});
    return makeQuery<QDateTime>(check, [places](const QString &text) -> Result<QDateTime> {
        const QHash<QString, QString> sections = splitSections(text);
        const auto refusal = [](const QString &field, const QString &message) {
            return fail({.source = "check", .message = message, .field = field});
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
            return refusal("env", places.environment.isEmpty() ? Tr::tr("Choose an environment that has JupyterLab.")
                                                               : Tr::tr("This environment has no JupyterLab."));
        return QDateTime::fromSecsSinceEpoch(sections["clock"].toLongLong());
    });
}

} // namespace cloister::machine
