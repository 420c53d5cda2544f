#include "base/Text.h"
#include "tools/accelerators/ToolText.h"
#include "tools/accelerators/VendorTools.h"

namespace cloister::gaudi {

namespace {

// An idle card shows up to this much in use, and a first-generation one some 15 % of utilisation.
constexpr Bytes idleMemory = 768 * MiB;

Readings readRound(const VendorOutput &output)
{
    const QString text = output.sections["cards"];
    Readings readings = parseReadings(text);
    if (!output.job)
        return readings;
    // A module's ID is its slot, and is not its index.
    const QStringList modules = output.jobList({"HABANA_VISIBLE_MODULES"});
    if (modules.isEmpty() || modules.contains(u"all")) {
        // Gaudi's containers set "all" by default, which says less than Slurm does.
        const QStringList devices = output.jobList({"HABANA_VISIBLE_DEVICES"});
        const QStringList given = output.jobList({"SLURM_STEP_GPUS", "SLURM_JOB_GPUS"});
        const bool trustsSlurm = devices.isEmpty() || (devices.contains(u"all") && !given.isEmpty());
        keepDevices(readings.samples, trustsSlurm ? given : devices, readings.samples.size());
        return readings;
    }
    QStringList indices;
    for (const tooltext::Fields &row : tooltext::parseCsv(text, queryColumns()).rows) {
        if (modules.contains(row["module_id"]))
            indices << row["index"];
    }
    readings.samples.removeIf(
        [&indices](const Sample &sample) { return !indices.contains(QString::number(sample.index)); });
    return readings;
}

} // namespace

Vendor vendor()
{
    return {"gaudi",
            Accelerator::Kind::Gaudi,
            {"hl-smi"},
            {u"each cards hl-smi -Q %1 -f csv,nounits"_s.arg(queryColumns().join(u','))},
            readRound};
}

QStringList queryColumns()
{
    return {"index",        "module_id",       "uuid",      "name", "utilization.aip", "memory.used",
            "memory.total", "temperature.aip", "power.draw"};
}

Readings parseReadings(const QString &text, const QStringList &columns)
{
    using tooltext::quantity;
    const tooltext::Csv csv = tooltext::parseCsv(text, columns);
    Readings readings{.errors = csv.errors};
    for (const tooltext::Fields &row : csv.rows) {
        Sample sample{.index = parseInt(row["index"]).value_or(int(readings.samples.size())),
                      .uuid = row["uuid"],
                      .model = row["name"],
                      .utilisation = quantity(row["utilization.aip"]),
                      .memoryUsed = parseSize(row["memory.used"], MiB),
                      .memoryTotal = parseSize(row["memory.total"], MiB),
                      .temperature = quantity(row["temperature.aip"]),
                      .power = quantity(row["power.draw"]),
                      .kind = Accelerator::Kind::Gaudi,
                      .vendor = "gaudi"};
        if (sample.memoryUsed)
            sample.inUse = *sample.memoryUsed > idleMemory;
        readings.samples << sample;
    }
    return readings;
}

} // namespace cloister::gaudi
