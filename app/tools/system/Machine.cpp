#include "tools/system/Machine.h"

#include "base/Text.h"
#include "model/Policy.h"
#include "tools/Sections.h"
#include "tools/accelerators/Vendor.h"

#include <QRegularExpression>

namespace cloister::machine {

namespace {

std::optional<Result<QByteArray>> policyFileOf(const QHash<QString, QString> &sections)
{
    constexpr Bytes largest = 64 * KiB;
    if (sections.contains("unreadable-policy"))
        return fail({Policy::path, Tr::tr("%1 is not a file that you may read.").arg(Policy::path)});
    if (!sections.contains("policy"))
        return std::nullopt;
    const QByteArray bytes = QByteArray::fromHex(sections["policy"].toLatin1());
    if (bytes.size() > largest)
        return fail(
            {Policy::path, Tr::tr("%1 is larger than the limit of %2.").arg(Policy::path, formatSize(largest))});
    return bytes;
}

// A small difference is only the time that the answer took to arrive.
Seconds clockLeadOf(const QString &hostTime)
{
    const Seconds lead(hostTime.toLongLong() - QDateTime::currentSecsSinceEpoch());
    return hostTime.toLongLong() > 0 && std::chrono::abs(lead) > 10s && std::chrono::abs(lead) < std::chrono::years(100)
               ? lead
               : 0s;
}

Result<Identity> parseIdentity(const QString &text)
{
    const QHash<QString, QString> sections = splitSections(text);
    Identity identity{.user = sections["user"].trimmed(),
                      .home = sections["home"].trimmed(),
                      .groups = splitWords(sections["groups"]),
                      .hostName = sections["host"].trimmed(),
                      .arch = sections["arch"].trimmed(),
                      .scratchFolders = sections["scratch"].split(u'\n', Qt::SkipEmptyParts),
                      .hasNvidiaSmi = sections.contains("nvidia-smi"),
                      .policyFile = policyFileOf(sections),
                      .clockLead = clockLeadOf(sections["clock"]),
                      .sshServer = splitWords(sections["ssh"]).mid(2)};
    if (identity.user.isEmpty())
        return fail(unexpectedOutput("id", text));
    for (const auto &[name, lines] : sections.asKeyValueRange()) {
        if (name.startsWith(u"scheduler "))
            identity.schedulers.insert(name.section(u' ', 1), lines.trimmed());
    }
    for (const Vendor &vendor : vendors()) {
        if (std::ranges::none_of(vendor.tools, [&sections](const QString &tool) { return sections.contains(tool); }))
            continue;
        identity.acceleratorKind = identity.acceleratorKind.value_or(vendor.kind);
        identity.reachesIpus |= vendor.kind == Accelerator::Kind::Ipu;
    }
    // A home folder with an SDK in it may be shared with hosts that have no IPUs.
    const bool hasOnlyAnSdk = sections.contains("poplar-sdk") && !identity.hasScheduler() && !identity.acceleratorKind;
    identity.reachesIpus |= sections.contains("ipu-settings") || hasOnlyAnSdk;
    if (identity.reachesIpus && !identity.acceleratorKind)
        identity.acceleratorKind = Accelerator::Kind::Ipu;
    return identity;
}

Result<HostLoad> parseLoad(const QString &text)
{
    static const QRegularExpression number(R"(\d+\.\d+)");
    const QHash<QString, QString> sections = splitSections(text);
    if (!sections.contains("uptime"))
        return fail(unexpectedOutput("host-load", text));

    HostLoad load{.cpus = parseInt(sections["cpus"].trimmed()),
                  .gpus = readVendors(sections),
                  .memory = parseSize(splitWords(sections["memory"]).value(1), KiB)};
    if (const QRegularExpressionMatch match = number.match(sections["uptime"]); match.hasMatch())
        load.load = match.captured().toDouble();
    for (const QString &line : sections["who"].split(u'\n', Qt::SkipEmptyParts))
        load.users << line.section(u' ', 0, 0);
    load.users.removeDuplicates();
    return load;
}

} // namespace

Query<Identity> identityQuery(const QStringList &schedulerProbes)
{
    QStringList tools = schedulerProbes;
    for (const Vendor &vendor : vendors())
        tools << vendor.tools;
    Command command = Command::fromScript("identity", tools);
    command.script.prepend(scriptResource("sdk-folders"));
    return makeQuery<Identity>(command, parseIdentity);
}

Query<QString> bootQuery()
{
    return makeQuery<QString>({.program = "cat", .arguments = {"/proc/sys/kernel/random/boot_id"}},
                              [](const QString &text) { return text.trimmed(); });
}

Query<HostLoad> loadQuery(const IpuRules &ipu, const QString &address)
{
    Command command = vendorScript("host-load", {}, ipu, vendors());
    command.timeLimit = 30s;
    if (address.isEmpty())
        return makeQuery<HostLoad>(command, parseLoad);
    return {command.onHost(address), [address](const Output &output) -> Result<HostLoad> {
                if (output.exit.succeeded())
                    return parseLoad(output.standardOutput);
                return fail({.source = "ssh",
                             .message = Tr::tr("Cloister could not connect to %1 from the login node. It may be down, "
                                               "or may need a password.")
                                            .arg(address),
                             .detail = failureOf("ssh", output).detail,
                             .advice = Tr::tr("Connect Cloister to that host itself to see it.")});
            }};
}

Query<QStringList> missingToolsQuery(const QStringList &names)
{
    return makeQuery<QStringList>(Command::fromScript("find-tools", names), [](const QString &text) {
        QStringList missing;
        for (const QString &line : text.split(u'\n')) {
            if (line.endsWith(u'\t'))
                missing << line.chopped(1);
        }
        return missing;
    });
}

} // namespace cloister::machine
