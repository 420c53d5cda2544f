#include "base/Text.h"
#include "tools/Sections.h"
#include "tools/accelerators/ToolText.h"
#include "tools/accelerators/VendorTools.h"

namespace cloister::graphcore {

namespace {

// Gives a machine one name, where gc-monitor cut the address that gc-info has whole.
void mendAddresses(IpuPod &pod)
{
    const QStringList machines = pod.machines();
    for (Ipu &ipu : pod.ipus) {
        const auto whole = std::ranges::find_if(machines, [&ipu](const QString &address) {
            return ipu.machine.startsWith("..."_L1) && !address.startsWith(u'.')
                   && address.endsWith(ipu.machine.mid(3));
        });
        if (whole != machines.end())
            ipu.machine = *whole;
    }
}

// The output of resources/scripts/ipu-pod.sh.
Result<IpuPod> parsePod(const QString &text)
{
    const QHash<QString, QString> sections = splitSections(text);
    if (!sections.contains("pod"))
        return fail(unexpectedOutput("ipu-pod", text));
    IpuPod pod;
    bool hasAnswer = false;
    if (const auto listed = parsePartitions(sections["vipu"])) {
        pod = *listed;
        hasAnswer = true;
    } else if (sections.contains("vipu")) {
        pod.problems << Failure{
            "vipu", Tr::tr("The V-IPU controller did not list its partitions."), excerpt(sections["vipu"]),
            Tr::tr("If it is on another host, name that as \"ipu\": {\"vipu_host\": …} in the site file.")};
    }
    const bool expectsIpus = !hasAnswer || std::ranges::any_of(pod.partitions, &IpuPartition::isUsable);
    for (const auto &part : {parseInfo(sections["gc-info"]), parseMonitor(sections["gc-monitor"]),
                             parseInventory(sections["gc-inventory"])}) {
        pod.merge(part.value_or(IpuPod()));
        hasAnswer |= part.has_value();
    }
    mendAddresses(pod);

    if (expectsIpus && sections.contains("no-tools"))
        pod.problems << missingTools();
    else if (expectsIpus && !pod.inventory().free)
        pod.problems << Failure{
            "gc-monitor", Tr::tr("gc-monitor did not say who is attached."), excerpt(sections["gc-monitor"]),
            Tr::tr("It needs an active partition, and IPUOF_VIPU_API_HOST or the site file's vipu_host.")};
    if (!hasAnswer)
        return fail(pod.problems.last());
    return pod;
}

} // namespace

Result<IpuPod> parsePartitions(const QString &text)
{
    IpuPod pod;
    QStringList header;
    for (const QString &line : text.split(u'\n')) {
        if (const QStringList names = tooltext::trimmedCells(line.toLower().split(u'|')); header.isEmpty()) {
            header = names.contains(u"partition") && names.contains(u"state") ? names : QStringList();
        } else if (const auto row = tooltext::cellsUnder(header, line.split(u'|')); !row["partition"].isEmpty()) {
            const auto size = parseInt(row.value("size", row["ipus"]));
            pod.partitions << IpuPartition{row["partition"], row["cluster"], row["state"].toLower().remove("ps_"_L1),
                                           size <= IpuPod::mostIpus ? size : std::nullopt};
        }
    }
    if (header.isEmpty() && !text.contains("no partitions"_L1, Qt::CaseInsensitive))
        return fail(unexpectedOutput("vipu", text));
    return pod;
}

Query<IpuPod> podQuery(const IpuRules &rules)
{
    return makeQuery<IpuPod>(vendorScript("ipu-pod", {}, rules, {}), parsePod);
}

Failure missingTools()
{
    return {.source = "gc-info",
            .message = Tr::tr("gc-info and gc-monitor were not found. They come with Graphcore's Poplar SDK."),
            .advice = Tr::tr("Install one from the Environments page or with “cloister poplar”, or enable the site's "
                             "own in your ~/.bash_profile.")};
}

} // namespace cloister::graphcore
