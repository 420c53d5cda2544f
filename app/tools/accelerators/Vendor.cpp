#include "tools/accelerators/Vendor.h"

#include "tools/accelerators/VendorTools.h"

namespace cloister {

namespace {

VendorOutput outputOf(const Vendor &vendor, const QHash<QString, QString> &sections)
{
    VendorOutput output;
    for (const auto &[name, text] : sections.asKeyValueRange()) {
        if (name.section(u' ', 0, 0) == vendor.name)
            output.sections.insert(name.section(u' ', 1), text);
    }
    if (sections.contains("job")) {
        output.job.emplace();
        for (const QString &line : sections["job"].split(u'\n', Qt::SkipEmptyParts))
            output.job->insert(line.section(u'=', 0, 0), line.section(u'=', 1));
    }
    return output;
}

} // namespace

QStringList VendorOutput::jobList(const QStringList &names) const
{
    for (const QString &name : names) {
        if (const QString value = job ? job->value(name) : QString(); !value.isEmpty())
            return value.split(u',', Qt::SkipEmptyParts);
    }
    return {};
}

const QList<Vendor> &vendors()
{
    static const QList<Vendor> all{nvidia::vendor(), amd::vendor(), gaudi::vendor(), graphcore::vendor()};
    return all;
}

Command vendorScript(const QString &name, const QStringList &arguments, const IpuRules &ipu, const QList<Vendor> &asked)
{
    Command command = Command::fromScript(name, arguments + QStringList{ipu.sdkFolder, ipu.vipuHost});
    command.script.prepend(scriptResource("sdk-folders") + scriptResource("accelerators"));
    for (const Vendor &vendor : asked) {
        for (const QString &probe : vendor.probes)
            command.arguments << vendor.name + u' ' + probe;
    }
    return command;
}

Readings readVendors(const QHash<QString, QString> &sections)
{
    Readings all;
    QStringList absences;
    for (const Vendor &vendor : vendors()) {
        const VendorOutput output = outputOf(vendor, sections);
        if (output.sections.isEmpty())
            continue;
        Readings readings = vendor.read(output);
        for (Sample &sample : readings.samples) {
            sample.kind = vendor.kind;
            sample.vendor = vendor.name;
        }
        all.samples << readings.samples;
        (readings.samples.isEmpty() ? absences : all.errors) << readings.errors;
    }
    // Nodes often share one system image, with tools for hardware that only some of them have.
    if (all.samples.isEmpty())
        all.errors = absences;
    return all;
}

void keepDevices(QList<Sample> &samples, const QStringList &ids, qsizetype listed)
{
    if (ids.contains(u"all"))
        return;
    // A device cgroup hides the other devices, and the tools number the rest from 0.
    const bool isRenumbered =
        parseInt(ids.value(0)) && listed <= ids.size()
        && std::ranges::all_of(samples, [listed](const Sample &sample) { return sample.index < listed; });
    if (isRenumbered) {
        for (Sample &sample : samples)
            sample.index = parseInt(ids.value(sample.index)).value_or(sample.index);
        return;
    }
    samples.removeIf([&ids](const Sample &sample) {
        return !ids.contains(sample.uuid) && !ids.contains(QString::number(sample.index));
    });
}

} // namespace cloister
