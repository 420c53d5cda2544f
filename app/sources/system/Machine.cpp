#include "sources/system/Machine.h"

#include "model/Text.h"
#include "sources/Sections.h"
#include "sources/accelerators/NvidiaSmi.h"

#include <QRegularExpression>

namespace cloister::machine {

Result<Identity> parseIdentity(const QString &text)
{
    const QHash<QString, QString> sections = splitSections(text);
    const Identity identity{.user = sections["user"].trimmed(),
                            .home = sections["home"].trimmed(),
                            .groups = splitWords(sections["groups"]),
                            .hostName = sections["host"].trimmed(),
                            .arch = sections["arch"].trimmed(),
                            .scratchFolders = sections["scratch"].split(u'\n', Qt::SkipEmptyParts),
                            .hasSlurm = sections.contains("slurm"),
                            .slurmVersion = QVersionNumber::fromString(splitWords(sections["slurm"]).value(1)),
                            .hasNvidiaSmi = sections.contains("nvidia-smi")};
    if (identity.user.isEmpty())
        return fail(unexpectedOutput("id", text));
    return identity;
}

Query<Identity> identityQuery()
{
    return makeQuery<Identity>(Command::fromScript("identity"), parseIdentity);
}

Result<HostLoad> parseLoad(const QString &text)
{
    static const QRegularExpression number(R"(\d+\.\d+)");
    const QHash<QString, QString> sections = splitSections(text);
    if (!sections.contains("uptime"))
        return fail(unexpectedOutput("host-load", text));

    HostLoad load{.cpus = parseInt(sections["cpus"].trimmed()), .gpus = nvidia::parseReadings(sections["gpus"])};
    if (const QRegularExpressionMatch match = number.match(sections["uptime"]); match.hasMatch())
        load.load = match.captured().toDouble();
    for (const QString &line : sections["who"].split(u'\n', Qt::SkipEmptyParts))
        load.users << line.section(u' ', 0, 0);
    load.users.removeDuplicates();
    return load;
}

Query<HostLoad> loadQuery(const QString &address)
{
    Command command = Command::fromScript("host-load", nvidia::queryArguments());
    command.timeLimit = 30s;
    if (address.isEmpty())
        return makeQuery<HostLoad>(command, parseLoad);
    return {onHost(address, command), [address](const Output &output) -> Result<HostLoad> {
                if (output.exit.succeeded())
                    return parseLoad(output.standardOutput);
                return fail({.source = "ssh",
                             .message = Tr::tr("%1 cannot be reached from here without a prompt.").arg(address),
                             .detail = failureOf("ssh", output).detail,
                             .advice = Tr::tr("Connect Cloister to that host itself to see it.")});
            }};
}

Command onHost(const QString &address, const Command &command)
{
    Command remote = Command::fromScript("on-host", QStringList{address} + command.words());
    remote.mode = command.mode;
    remote.timeLimit = command.timeLimit;
    return remote;
}

} // namespace cloister::machine
