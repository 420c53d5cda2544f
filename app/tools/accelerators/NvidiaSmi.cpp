#include "base/Text.h"
#include "tools/accelerators/ToolText.h"
#include "tools/accelerators/VendorTools.h"

#include <QRegularExpression>

namespace cloister::nvidia {

namespace {

// "Tesla V100-SXM2-32GB" gives V100. A size in the name is not the card's memory, so nothing is lost.
QString shortModel(const QString &name)
{
    static const QRegularExpression brand("^((NVIDIA|Tesla) )+");
    static const QRegularExpression dataCentreCard(R"(^([A-Z]{1,2}\d{1,3}[A-Z]?)(?:[ -]|$))");
    const QString bare = QString(name).remove(brand);
    const QRegularExpressionMatch match = dataCentreCard.match(bare);
    return match.hasMatch() ? match.captured(1) : bare;
}

void addProcesses(QList<Sample> &samples, const VendorOutput &output)
{
    const auto processes = parseProcesses(output.sections["processes"]);
    if (!processes)
        return;
    QHash<qint64, QString> owners;
    for (const QString &line : output.sections["owners"].split(u'\n', Qt::SkipEmptyParts))
        owners.insert(splitWords(line).value(0).toLongLong(), splitWords(line).value(1));
    for (Sample &sample : samples) {
        QList<DeviceProcess> &own = sample.processes.emplace();
        for (const GpuProcess &process : *processes) {
            if (process.gpuUuid == sample.uuid)
                own << DeviceProcess{.pid = process.pid,
                                     .name = process.name,
                                     .user = owners.value(process.pid),
                                     .memoryUsed = process.memoryUsed};
        }
        if (!own.isEmpty())
            sample.inUse = true;
    }
}

// With `held`, only those slices.
void addSlices(QList<Sample> &samples, const VendorOutput &output, const QStringList &held)
{
    for (const ListedGpu &gpu : parseList(output.sections["list"]).value_or(QList<ListedGpu>())) {
        const auto sample = std::ranges::find(samples, gpu.uuid, &Sample::uuid);
        for (qsizetype i = 0; sample != samples.end() && i < gpu.migProfiles.size(); ++i) {
            if (held.isEmpty() || held.contains(gpu.migUuids[i]))
                sample->slices << gpu.migProfiles[i];
        }
    }
}

Readings readRound(const VendorOutput &output)
{
    Readings readings = parseReadings(output.sections["gpus"]);
    const QStringList heldSlices = output.jobList({"CUDA_VISIBLE_DEVICES"}).filter("MIG-"_L1);
    addProcesses(readings.samples, output);
    addSlices(readings.samples, output, heldSlices);
    if (!output.job)
        return readings;
    if (heldSlices.isEmpty()) {
        keepDevices(readings.samples, output.jobList({"SLURM_STEP_GPUS", "SLURM_JOB_GPUS", "CUDA_VISIBLE_DEVICES"}),
                    readings.samples.size() + readings.errors.filter("Unable to determine"_L1).size());
        return readings;
    }
    // Slurm numbers slices, not cards, and other people may be on a card's other slices.
    readings.samples.removeIf([](const Sample &sample) { return sample.slices.isEmpty(); });
    for (Sample &sample : readings.samples) {
        if (sample.processes)
            sample.processes->removeIf(
                [user = output.job->value("USER")](const DeviceProcess &process) { return process.user != user; });
    }
    return readings;
}

} // namespace

Vendor vendor()
{
    return {"nvidia",
            Accelerator::Kind::Gpu,
            {"nvidia-smi"},
            {u"each gpus nvidia-smi --query-gpu=%1 --format=csv,noheader,nounits"_s.arg(queryColumns().join(u',')),
             "each processes nvidia-smi --query-compute-apps=pid,gpu_uuid,used_memory,process_name --format=csv",
             "once list nvidia-smi -L"},
            readRound};
}

QStringList queryColumns()
{
    return {"index",           "uuid",       "name",       "utilization.gpu", "memory.used", "memory.total",
            "temperature.gpu", "power.draw", "power.limit"};
}

Readings parseReadings(const QString &text, const QStringList &columns)
{
    using tooltext::quantity;
    const tooltext::Csv csv = tooltext::parseCsv(text, columns);
    Readings readings{.errors = csv.errors};
    for (const tooltext::Fields &row : csv.rows) {
        const auto index = parseInt(row["index"]);
        if (!index) {
            readings.errors << Tr::tr("A line of nvidia-smi has no index.");
            continue;
        }
        readings.samples << Sample{.index = *index,
                                   .uuid = row["uuid"],
                                   .model = shortModel(row["name"]),
                                   .utilisation = quantity(row["utilization.gpu"]),
                                   .memoryUsed = parseSize(row["memory.used"], MiB),
                                   .memoryTotal = parseSize(row["memory.total"], MiB),
                                   .temperature = quantity(row["temperature.gpu"]),
                                   .power = quantity(row["power.draw"]),
                                   .powerLimit = quantity(row["power.limit"]),
                                   .vendor = "nvidia"};
        readings.samples.last().inUse = tooltext::seemsInUse(readings.samples.last());
    }
    return readings;
}

Result<QList<GpuProcess>> parseProcesses(const QString &text)
{
    static const QRegularExpression separator(", *");
    // Among the rows there may be warnings about a faulty card.
    QStringList lines = tooltext::trimmedCells(text.split(u'\n')).filter(u",");
    QStringList names = lines.isEmpty() ? QStringList() : lines.takeFirst().toLower().split(separator);
    for (QString &name : names)
        name = name.section(u' ', 0, 0);
    if (!names.contains(u"pid"))
        return fail(unexpectedOutput("nvidia-smi", text));
    QList<GpuProcess> processes;
    for (const QString &line : std::as_const(lines)) {
        QStringList values = line.split(u',');
        // Only a program's name can hold a comma.
        const qsizetype named = names.indexOf(u"process_name");
        while (named >= 0 && values.size() > names.size()) {
            const QString rest = values.takeAt(named + 1);
            values[named] += u',' + rest;
        }
        const auto field = [&](QStringView name) { return values.value(names.indexOf(name)).trimmed(); };
        const auto pid = parseInt(field(u"pid"));
        if (values.size() != names.size() || !pid)
            return fail(unexpectedOutput("nvidia-smi", line));
        processes << GpuProcess{field(u"gpu_uuid"), *pid, field(u"process_name"),
                                parseSize(field(names.contains(u"used_memory") ? QStringView(u"used_memory")
                                                                               : QStringView(u"used_gpu_memory")),
                                          MiB)};
    }
    return processes;
}

Result<QList<ListedGpu>> parseList(const QString &text)
{
    static const QRegularExpression card(R"(^GPU (\d+): (.+) \(UUID: (\S+)\))");
    static const QRegularExpression slice(R"(^\s+MIG (\S+)(?:.*\(UUID: (\S+)\))?)");
    QList<ListedGpu> gpus;
    for (const QString &line : text.split(u'\n')) {
        if (const auto found = card.match(line); found.hasMatch()) {
            gpus << ListedGpu{found.captured(1).toInt(), shortModel(found.captured(2)), found.captured(3)};
        } else if (const auto profile = slice.match(line); profile.hasMatch() && !gpus.isEmpty()) {
            gpus.last().migProfiles << profile.captured(1);
            gpus.last().migUuids << profile.captured(2);
        }
    }
    if (gpus.isEmpty())
        return fail(unexpectedOutput("nvidia-smi", text));
    return gpus;
}

} // namespace cloister::nvidia
