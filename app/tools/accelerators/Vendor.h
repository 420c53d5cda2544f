#pragma once

#include "base/Command.h"
#include "model/Sample.h"
#include "model/Site.h"

namespace cloister {

// What a vendor's probes printed on one host.
struct VendorOutput
{
    QHash<QString, QString> sections;
    // The variables of a job's step, if only its own devices are wanted.
    std::optional<QHash<QString, QString>> job;

    // The list in the first of these variables that the job has.
    QStringList jobList(const QStringList &names) const;
};

// All that Cloister needs to know of one maker of accelerators. A new one is a file, and a word in vendors().
struct Vendor
{
    QString name;
    Accelerator::Kind kind = Accelerator::Kind::Gpu;
    QStringList tools;  // Any of them on a host says that it has such devices
    QStringList probes; // "WHEN SECTION PROGRAM ARGUMENT...", as resources/scripts/accelerators.sh explains
    Readings (*read)(const VendorOutput &) = nullptr;
};

const QList<Vendor> &vendors();

// Runs a script behind accelerators.sh, with `ipu`'s folder and host and then the vendors' probes after `arguments`.
Command vendorScript(const QString &name, const QStringList &arguments, const IpuRules &ipu,
                     const QList<Vendor> &asked);

// Reads the sections of one host, whichever vendors they are from.
Readings readVendors(const QHash<QString, QString> &sections);

// Keeps the devices that `ids` names by index or UUID, and gives each its index on the node.
// `listed` is how many the tool saw, which is more than the job's where there are no device cgroups.
void keepDevices(QList<Sample> &samples, const QStringList &ids, qsizetype listed);

} // namespace cloister
