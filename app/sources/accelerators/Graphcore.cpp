#include "sources/accelerators/Graphcore.h"

#include "model/Text.h"
#include "sources/Sections.h"
#include "sources/accelerators/ToolText.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace cloister::graphcore {

namespace {

using tooltext::Fields;
using tooltext::quantity;

// Far beyond any POD, and it keeps the searches below short.
constexpr qsizetype mostIpus = 4096;

Ipu &ipuOf(IpuPod &pod, const QString &partition, int id)
{
    const auto found = std::ranges::find_if(
        pod.ipus, [&](const Ipu &ipu) { return ipu.reading.index == id && ipu.partition == partition; });
    if (found != pod.ipus.end())
        return *found;
    return pod.ipus.emplace_back(
        Ipu{.partition = partition, .reading = {.index = id, .kind = Accelerator::Kind::Ipu, .vendor = "graphcore"}});
}

IpuPartition &partitionOf(IpuPod &pod, const QString &name)
{
    const auto found = std::ranges::find(pod.partitions, name, &IpuPartition::name);
    return found != pod.partitions.end() ? *found : pod.partitions.emplace_back(IpuPartition{name});
}

void attach(Sample &reading, const std::optional<DeviceProcess> &process)
{
    reading.inUse = process.has_value();
    reading.processes = process ? QList{*process} : QList<DeviceProcess>();
}

// The attributes that gc-info and gc-inventory both give.
void addDevice(IpuPod &pod, const Fields &device)
{
    const auto id = parseInt(device["id"]);
    if (!id || device["target"].startsWith("multi"_L1, Qt::CaseInsensitive) || pod.ipus.size() >= mostIpus)
        return;
    Ipu &ipu = ipuOf(pod, device["ipuof partition id"], *id);
    ipu.machine = device["ipuof host"];
    ipu.place = parseInt(device["board ipu index"]);
    Sample &reading = ipu.reading;
    reading.model = device["board type"];
    reading.utilisation = quantity(device["ipu utilisation"]);
    reading.memoryUsed = parseSize(device["hexoatt active size (bytes)"], 1);
    reading.memoryTotal = parseSize(device["hexoatt total size (bytes)"], 1);
    reading.temperature = quantity(device["average die temp"]);
    reading.isBoardPower = !quantity(device["ipu power"]) && quantity(device["total board power"]);
    reading.power = quantity(device[reading.isBoardPower ? u"total board power"_s : u"ipu power"_s]);
    const auto pid = parseInt(device["user process id"]);
    attach(reading,
           pid ? std::optional(DeviceProcess{pid, device["user executable"], device["user name"]}) : std::nullopt);
}

Fields fieldsOf(const nlohmann::json &object)
{
    Fields fields;
    for (const auto &item : object.items())
        fields.insert(QString::fromStdString(item.key()), tooltext::textAt(item.value(), ""));
    return fields;
}

const nlohmann::json &listAt(const nlohmann::json &object, const char *key)
{
    static const nlohmann::json none = nlohmann::json::array();
    return object.contains(key) && object.at(key).is_array() ? object.at(key) : none;
}

// The cells between a table's bars, under the header's names. Only a command can hold a bar itself.
Fields cellsUnder(const QStringList &header, QStringList cells)
{
    const qsizetype command = header.indexOf(u"Command");
    const qsizetype extra = cells.size() - header.size();
    if (command >= 0 && extra > 0) {
        cells[command] = cells.mid(command, extra + 1).join(u'|');
        cells.remove(command + 1, extra);
    }
    Fields row;
    // From the right, so that of two columns called Temp the IPU's stays, and not the board's.
    for (qsizetype i = header.size() - 1; i >= 0 && cells.size() == header.size(); --i)
        row.insert(header[i], cells[i].trimmed());
    return row;
}

QStringList trimmedCells(QStringList cells)
{
    for (QString &cell : cells)
        cell = cell.trimmed();
    return cells;
}

// A row of the table of cards, or of a table of attachments.
void addMonitorRow(IpuPod &pod, const QString &partition, const Fields &row, std::optional<double> &boardPower)
{
    const auto id = parseInt(row["ID"]);
    if (!id || pod.ipus.size() >= mostIpus)
        return;
    Ipu &ipu = ipuOf(pod, partition, *id);
    if (row.contains("Type")) {
        ipu.machine = row["IPU-M"];
        ipu.place = parseInt(row["IPU#"]);
        ipu.reading.model = row["Type"];
        if (!ipu.reading.inUse)
            attach(ipu.reading, std::nullopt);
    }
    if (!parseInt(row["PID"]) && !row.contains("Application host"))
        return;
    attach(ipu.reading, DeviceProcess{parseInt(row["PID"]), row["Command"], row["User"], row["Application host"]});
    // The board's cells are blank on its second IPU.
    if (!row["Power"].isEmpty())
        boardPower = quantity(row["Power"]);
    ipu.reading.temperature = quantity(row["Temp"]);
    ipu.reading.power = boardPower;
    ipu.reading.isBoardPower = boardPower.has_value();
}

IpuPod readMonitorJson(const nlohmann::json &json)
{
    IpuPod pod;
    std::optional<double> boardPower;
    for (const nlohmann::json &card : listAt(json, "cards")) {
        for (const nlohmann::json &ipu : listAt(card, "ipus")) {
            Fields row = fieldsOf(card);
            row.insert(fieldsOf(ipu));
            addMonitorRow(pod, {}, row, boardPower);
        }
    }
    return pod;
}

template<typename T>
void takeIfUnknown(T &field, const T &value)
{
    if (field == T())
        field = value;
}

// What `pod` already knows stays. IPUs of no named partition are in the current one.
void merge(IpuPod &pod, const IpuPod &more)
{
    for (const IpuPartition &partition : more.partitions) {
        IpuPartition &known = partitionOf(pod, partition.name);
        takeIfUnknown(known.size, partition.size);
        known.isCurrent |= partition.isCurrent;
    }
    for (const Ipu &ipu : more.ipus) {
        const auto same = std::ranges::find_if(pod.ipus, [&ipu](const Ipu &other) {
            return other.reading.index == ipu.reading.index
                   && (other.partition == ipu.partition || other.partition.isEmpty() || ipu.partition.isEmpty());
        });
        if (same == pod.ipus.end()) {
            pod.ipus << ipu;
            continue;
        }
        takeIfUnknown(same->partition, ipu.partition);
        takeIfUnknown(same->machine, ipu.machine);
        takeIfUnknown(same->place, ipu.place);
        Sample &reading = same->reading;
        takeIfUnknown(reading.model, ipu.reading.model);
        takeIfUnknown(reading.temperature, ipu.reading.temperature);
        if (!reading.power)
            std::tie(reading.power, reading.isBoardPower) = std::tie(ipu.reading.power, ipu.reading.isBoardPower);
        if (!reading.inUse || ipu.reading.inUse == true)
            std::tie(reading.inUse, reading.processes) = std::tie(ipu.reading.inUse, ipu.reading.processes);
    }
}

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

Readings readRound(const VendorOutput &output)
{
    const QString devices = output.sections["devices"];
    IpuPod pod = parseInfo(devices).value_or(parseInventory(devices).value_or(IpuPod()));
    merge(pod, parseMonitor(output.sections["table"]).value_or(IpuPod()));
    if (pod.ipus.isEmpty())
        return {.errors = {Tr::tr("No IPU partition is active here. IPUOF_VIPU_API_PARTITION_ID chooses one."),
                           excerpt(devices + output.sections["table"])}};
    Readings readings;
    for (const Ipu &ipu : std::as_const(pod.ipus)) {
        // The tools show the partition that the job's variables name, which other people may share.
        const QString user = ipu.reading.processes.value_or(QList<DeviceProcess>()).value(0).user;
        if (!output.job || user.isEmpty()
            || output.job->value("USER").endsWith(user.mid(user.startsWith("..."_L1) ? 3 : 0)))
            readings.samples << ipu.reading;
    }
    return readings;
}

Result<IpuPod> unlessEmpty(const IpuPod &pod, const QString &tool, const QString &text)
{
    if (pod.ipus.isEmpty() && pod.partitions.isEmpty())
        return fail(unexpectedOutput(tool, text));
    return pod;
}

} // namespace

Vendor vendor()
{
    return {"graphcore",
            Accelerator::Kind::Ipu,
            {"gc-info", "gc-monitor", "vipu"},
            {"each devices ipu_devices", "each table ipu_table"},
            readRound};
}

Result<IpuPod> parseInfo(const QString &text)
{
    static const QRegularExpression heading(R"(^Partition: '?([^\s']+)'?( \[active\])?)");
    // Multi IPU entries regroup the same chips. Old SDKs write "type".
    static const QRegularExpression entry(
        R"(^-\+- Id: *\[(\d+)\], *(?:target|type): *\[(?:Fabric|PCIe)\](?:, *IPU-M host: *\[(.*?)\])?(?:, *IPU#: *\[(\d+)\])?)");
    IpuPod pod;
    QString partition;
    Fields device;
    for (const QString &line : trimmedCells(text.split(u'\n'))) {
        if (const auto named = heading.match(line); named.hasMatch()) {
            partition = named.captured(1);
            partitionOf(pod, partition).isCurrent = named.hasCaptured(2);
        } else if (const auto listed = entry.match(line); listed.hasMatch() && pod.ipus.size() < mostIpus) {
            Ipu &ipu = ipuOf(pod, partition, listed.captured(1).toInt());
            ipu.machine = listed.captured(2);
            ipu.place = parseInt(listed.captured(3));
        } else if (line.startsWith("Device Info:"_L1)) {
            addDevice(pod, std::exchange(device, {}));
        } else {
            device.insert(line.section(u':', 0, 0).toLower(), line.section(u':', 1).trimmed());
        }
    }
    if (device.contains("target"))
        addDevice(pod, device);
    return unlessEmpty(pod, "gc-info", text);
}

Result<IpuPod> parseInventory(const QString &text)
{
    const nlohmann::json json = tooltext::parseJson(text);
    IpuPod pod;
    for (const nlohmann::json &device : listAt(json, "devices"))
        addDevice(pod, fieldsOf(device));
    return unlessEmpty(pod, "gc-inventory", text);
}

Result<IpuPod> parseMonitor(const QString &text)
{
    static const QRegularExpression cards(R"(Partition: '?([^\s']+)'?( \[active\])?.* has (\d+))");
    static const QRegularExpression attachments(
        R"(^[ |]*(?:(?:No a|A)ttached processes in partition|IPUs in) ([^\s|]+))");
    IpuPod pod = readMonitorJson(tooltext::parseJson(text));
    QString partition;
    QStringList header;
    std::optional<double> boardPower;
    for (const QString &line : trimmedCells(text.split(u'\n'))) {
        if (!line.startsWith(u'|') || !line.endsWith(u'|'))
            continue;
        const QStringList cells = line.mid(1, line.size() - 2).split(u'|');
        if (const Fields row = cellsUnder(header, cells); parseInt(row["ID"])) {
            addMonitorRow(pod, partition, row, boardPower);
        } else if (const auto title = cards.match(line); title.hasMatch()) {
            partition = title.captured(1);
            partitionOf(pod, partition) = {
                .name = partition, .size = parseInt(title.captured(3)), .isCurrent = title.hasCaptured(2)};
        } else if (const auto named = attachments.match(line); named.hasMatch()) {
            partition = partitionOf(pod, named.captured(1)).name;
        } else if (trimmedCells(cells).contains(u"ID")) {
            header = trimmedCells(cells);
            boardPower.reset();
        }
    }
    return unlessEmpty(pod, "gc-monitor", text);
}

Result<IpuPod> parsePartitions(const QString &text)
{
    IpuPod pod;
    QStringList header;
    for (const QString &line : text.split(u'\n')) {
        if (const QStringList names = trimmedCells(line.toLower().split(u'|')); header.isEmpty()) {
            header = names.contains(u"partition") && names.contains(u"state") ? names : QStringList();
        } else if (const Fields row = cellsUnder(header, line.split(u'|')); !row["partition"].isEmpty()) {
            const auto size = parseInt(row.value("size", row["ipus"]));
            pod.partitions << IpuPartition{row["partition"], row["cluster"], row["state"].toLower(),
                                           size <= mostIpus ? size : std::nullopt};
        }
    }
    if (header.isEmpty() && !text.contains("no partitions"_L1, Qt::CaseInsensitive))
        return fail(unexpectedOutput("vipu", text));
    return pod;
}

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
        merge(pod, part.value_or(IpuPod()));
        hasAnswer |= part.has_value();
    }
    mendAddresses(pod);

    if (expectsIpus && !sections.contains("gc-info") && !sections.contains("gc-monitor"))
        pod.problems << missingTools();
    else if (expectsIpus && !pod.inventory().free)
        pod.problems << Failure{
            "gc-monitor", Tr::tr("gc-monitor did not say who is attached."), excerpt(sections["gc-monitor"]),
            Tr::tr("It needs an active partition, and IPUOF_VIPU_API_HOST or the site file's vipu_host.")};
    if (!hasAnswer)
        return fail(pod.problems.last());
    return pod;
}

Query<IpuPod> podQuery(const IpuRules &rules)
{
    return makeQuery<IpuPod>(vendorScript("ipu-pod", {}, rules, {}), parsePod);
}

Failure missingTools()
{
    return {.source = "gc-info",
            .message = Tr::tr("Graphcore's tools come with the Poplar SDK, and none was found."),
            .advice = Tr::tr("Install one from the Environments page or with “cloister poplar”, or enable the site's "
                             "own in your ~/.bash_profile.")};
}

} // namespace cloister::graphcore
