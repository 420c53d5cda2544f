#include "sources/software/Poplar.h"

#include "model/Text.h"

namespace cloister::poplar {

namespace {

Result<QList<PoplarSdk>> readSdks(const QString &text)
{
    QList<PoplarSdk> sdks;
    for (const QString &line : text.split(u'\n', Qt::SkipEmptyParts)) {
        const QStringList cells = line.split(u'\t');
        if (cells.size() != 3)
            return fail(unexpectedOutput("list-sdks", line));
        PoplarSdk sdk{.path = QDir::cleanPath(cells[0]), .frameworks = splitWords(cells[2])};
        sdk.build = PoplarBuild::fromName(sdk.name());
        // Some sites rename the folder.
        if (sdk.build.version.isEmpty())
            sdk.build = PoplarBuild::fromName(cells[1]);
        if (!sdks.contains(sdk))
            sdks << sdk;
    }
    std::ranges::stable_sort(sdks, std::greater(),
                             [](const PoplarSdk &sdk) { return QVersionNumber::fromString(sdk.build.version); });
    return sdks;
}

} // namespace

Query<QList<PoplarSdk>> sdksQuery(const Choices &choices)
{
    const Identity &identity = choices.identity;
    QStringList places;
    for (const QString &account : choices.accounts() + QStringList{QString()})
        places << fillPlaceholders(
            choices.site.ipu.sdkFolder,
            {{"user", identity.user}, {"home", identity.home}, {"arch", identity.arch}, {"project", account}});
    places << identity.resolve("poplar");
    places.removeAll(QString());
    places.removeDuplicates();
    return makeQuery<QList<PoplarSdk>>(Command::fromScript("list-sdks", places), readSdks);
}

} // namespace cloister::poplar
