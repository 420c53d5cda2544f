#include "base/Text.h"
#include "tools/accelerators/ToolText.h"
#include "tools/accelerators/VendorTools.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace cloister::graphcore {

namespace {

using tooltext::cellsUnder;
using tooltext::Fields;
using tooltext::quantity;
using tooltext::trimmedCells;

Ipu &ipuOf(IpuPod &pod, const QString &partition, int id)
{
    const auto found = std::ranges::find_if(
        pod.ipus, [&](const Ipu &ipu) { return ipu.reading.index == id && ipu.partition == partition; });
    if (found != pod.ipus.end())
        return *found;
    return pod.ipus.emplace_back(
        Ipu{.partition = partition, .reading = {.index = id, .kind = Accelerator::Kind::Ipu, .vendor = "graphcore"}});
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
    if (!id || device["target"].startsWith("multi"_L1, Qt::CaseInsensitive) || pod.ipus.size() >= IpuPod::mostIpus)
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

// A row of the table of cards, or of a table of attachments.
void addMonitorRow(IpuPod &pod, const QString &partition, const Fields &row, std::optional<double> &boardPower)
{
    const auto id = parseInt(row["ID"]);
    if (!id || pod.ipus.size() >= IpuPod::mostIpus)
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

// gc-monitor cuts what is too long for its column.
bool isSameUser(const QString &shown, const QString &user)
{
    return shown.startsWith("..."_L1) ? user.endsWith(shown.mid(3)) : shown == user;
}

Readings readRound(const VendorOutput &output)
{
    const QString devices = output.sections["devices"];
    IpuPod pod = parseInfo(devices).value_or(parseInventory(devices).value_or(IpuPod()));
    pod.merge(parseMonitor(output.sections["table"]).value_or(IpuPod()));
    if (pod.ipus.isEmpty())
        return {.errors = {Tr::tr("No IPU partition is active here. IPUOF_VIPU_API_PARTITION_ID chooses one."),
                           excerpt(devices + output.sections["table"])}};
    Readings readings;
    for (const Ipu &ipu : std::as_const(pod.ipus)) {
        // The tools show the partition that the job's variables name, which other people may share.
        const QString user = ipu.reading.processes.value_or(QList<DeviceProcess>()).value(0).user;
        if (!output.job || user.isEmpty() || isSameUser(user, output.job->value("USER")))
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
            pod.partitionCalled(partition).isCurrent = named.hasCaptured(2);
        } else if (const auto listed = entry.match(line); listed.hasMatch() && pod.ipus.size() < IpuPod::mostIpus) {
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
            pod.partitionCalled(partition) = {
                .name = partition, .size = parseInt(title.captured(3)), .isCurrent = title.hasCaptured(2)};
        } else if (const auto named = attachments.match(line); named.hasMatch()) {
            partition = pod.partitionCalled(named.captured(1)).name;
        } else if (trimmedCells(cells).contains(u"ID")) {
            header = trimmedCells(cells);
            boardPower.reset();
        }
    }
    return unlessEmpty(pod, "gc-monitor", text);
}

} // namespace cloister::graphcore
