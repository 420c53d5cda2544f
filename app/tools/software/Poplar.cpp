#include "tools/software/Poplar.h"

#include "base/Text.h"
#include "tools/Sections.h"

#include <QRegularExpression>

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
    Command command = Command::fromScript("list-sdks", distinct(places));
    command.script.prepend(scriptResource("sdk-folders"));
    return makeQuery<QList<PoplarSdk>>(command, readSdks);
}

Query<void> enableQuery(const QString &sdk)
{
    Command enable = Command::fromScript("enable-poplar");
    enable.environment << "sdk="_L1 + sdk;
    return {enable, [sdk](const Output &output) -> Result<void> {
                if (output.exit.kind != Exit::Kind::Exited)
                    return fail(failureOf("enable-poplar", output));
                if (!output.exit.succeeded())
                    return fail({.source = "check",
                                 .message = Tr::tr("There is no Poplar SDK that can be enabled at %1.").arg(sdk),
                                 .field = "sdk",
                                 .kind = Failure::Kind::NotReady});
                return {};
            }};
}

Result<PoplarTarball> withContents(PoplarTarball tarball, const QList<tar::Entry> &entries)
{
    static const QRegularExpression enableScript(R"(\A(enable|(poplar-[^/]*)/enable\.sh)\z)");
    static const QRegularExpression plainName(R"(\A\w[\w.+ -]*\z)");
    const auto folder = tar::soleFolder(entries);
    if (!folder)
        return fail(folder.error());
    tarball.folderName = *folder;
    tarball.build = PoplarBuild::fromName(*folder);
    tarball.fileCount = entries.size();
    bool isSdk = false;
    for (const tar::Entry &entry : entries) {
        constexpr Bytes diskBlock = 4 * KiB;
        tarball.unpackedSize += (entry.size + diskBlock - 1) / diskBlock * diskBlock;
        const QString inner = QDir::cleanPath(entry.path).section(u'/', 1);
        if (inner.endsWith(".whl"_L1) && !inner.contains(u'/'))
            tarball.wheels << inner;
        if (const QRegularExpressionMatch match = enableScript.match(inner); match.hasMatch()) {
            isSdk = true;
            if (tarball.build.version.isEmpty())
                tarball.build = PoplarBuild::fromName(match.captured(2));
        }
    }
    if (!isSdk)
        return fail({"tar", Tr::tr("It is not a Poplar SDK: its folder has neither enable nor poplar-*/enable.sh.")});
    if (!folder->contains(plainName))
        return fail({"tar", Tr::tr("Its folder has a name that no Poplar SDK has: %1").arg(excerpt(*folder))});
    if (tarball.build.version.isEmpty())
        tarball.build = PoplarBuild::fromName(tarball.fileName());
    return tarball;
}

Query<PoplarHost> hostQuery(const PoplarPlan &plan, bool prepare)
{
    const Command probe =
        Command::fromScript("probe-poplar", {prepare ? u"prepare"_s : u"check"_s, plan.uploads, plan.sdk,
                                             plan.tarball.fileName(), plan.framework, plan.python, plan.pythonVersion});
    return makeQuery<PoplarHost>(probe, [](const QString &text) -> Result<PoplarHost> {
        const QHash<QString, QString> sections = splitSections(text);
        if (!sections.contains("place"))
            return fail(unexpectedOutput("probe-poplar", text));
        return PoplarHost{.system = sections["system"].trimmed().toLower().replace(u'.', u'_'),
                          .place = sections["place"].chopped(sections["place"].isEmpty() ? 0 : 1),
                          .isWritable = sections.contains("writable"),
                          .hasSdk = sections.contains("unpacked"),
                          .hasEnvironment = sections.contains("environment"),
                          .hasPython = sections.contains("python"),
                          .makesVenvs = sections.contains("venv"),
                          .uploaded = sections["uploaded"].trimmed().toLongLong()};
    });
}

} // namespace cloister::poplar
