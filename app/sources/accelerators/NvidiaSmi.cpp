#include "sources/accelerators/NvidiaSmi.h"

#include "model/Command.h"
#include "model/Text.h"

#include <QRegularExpression>

#include <cmath>

namespace cloister::nvidia {

namespace {

using CsvRow = QHash<QString, QString>;

QStringList splitCsv(const QString &line)
{
    QStringList fields = line.split(u',');
    for (QString &field : fields)
        field = field.trimmed();
    return fields;
}

// A header adds " [unit]" to a name.
QStringList headerNames(const QString &line)
{
    QStringList names = splitCsv(line);
    for (QString &name : names)
        name = name.section(u' ', 0, 0);
    return names;
}

std::optional<CsvRow> zipRow(const QStringList &names, const QStringList &values)
{
    if (names.size() != values.size())
        return std::nullopt;
    CsvRow row;
    for (qsizetype i = 0; i < names.size(); ++i)
        row.insert(names[i], values[i]);
    return row;
}

// Anything but a number, such as [N/A], is unknown.
std::optional<double> quantity(const QString &value)
{
    bool ok = false;
    const double number = value.section(u' ', 0, 0).toDouble(&ok);
    return ok && std::abs(number) < 1e12 ? std::optional(number) : std::nullopt;
}

std::optional<Bytes> mebibytes(const QString &value)
{
    return parseSize(value, MiB);
}

// "Tesla V100-SXM2-32GB" gives V100. A size in the name is not the card's memory, so nothing is lost.
QString shortModel(const QString &name)
{
    static const QRegularExpression brand("^((NVIDIA|Tesla) )+");
    static const QRegularExpression dataCentreCard(R"(^([A-Z]{1,2}\d{1,3}[A-Z]?)(?:[ -]|$))");
    const QString bare = QString(name).remove(brand);
    const QRegularExpressionMatch match = dataCentreCard.match(bare);
    return match.hasMatch() ? match.captured(1) : bare;
}

} // namespace

QStringList queryColumns()
{
    return {"index",           "uuid",       "name",       "utilization.gpu", "memory.used", "memory.total",
            "temperature.gpu", "power.draw", "power.limit"};
}

QStringList queryArguments()
{
    return {"--query-gpu="_L1 + queryColumns().join(u','), "--format=csv,noheader,nounits"};
}

Readings parseReadings(const QString &text, const QStringList &columns)
{
    Readings readings;
    QStringList names = columns;
    for (const QString &line : text.split(u'\n')) {
        if (line.trimmed().isEmpty())
            continue;
        if (const QStringList header = headerNames(line); header.contains(u"index") && header.size() > 1) {
            names = header;
            continue;
        }
        const CsvRow row = zipRow(names, splitCsv(line)).value_or(CsvRow());
        const auto index = parseInt(row["index"]);
        if (!index) {
            readings.errors << excerpt(line);
            continue;
        }
        readings.samples << Sample{.index = *index,
                                   .uuid = row["uuid"],
                                   .model = shortModel(row["name"]),
                                   .utilisation = quantity(row["utilization.gpu"]),
                                   .memoryUsed = mebibytes(row["memory.used"]),
                                   .memoryTotal = mebibytes(row["memory.total"]),
                                   .temperature = quantity(row["temperature.gpu"]),
                                   .power = quantity(row["power.draw"]),
                                   .powerLimit = quantity(row["power.limit"])};
    }
    return readings;
}

Result<QList<GpuProcess>> parseProcesses(const QString &text)
{
    QStringList lines = text.split(u'\n', Qt::SkipEmptyParts);
    const QStringList names = lines.isEmpty() ? QStringList() : headerNames(lines.takeFirst());
    if (!names.contains(u"pid"))
        return fail(unexpectedOutput("nvidia-smi", text));
    QList<GpuProcess> processes;
    for (const QString &line : std::as_const(lines)) {
        const auto row = zipRow(names, splitCsv(line));
        if (!row)
            return fail(unexpectedOutput("nvidia-smi", line));
        processes << GpuProcess{row->value("gpu_uuid"), row->value("pid").toLongLong(), row->value("process_name"),
                                mebibytes(row->value("used_gpu_memory", row->value("used_memory")))};
    }
    return processes;
}

Result<QList<ListedGpu>> parseList(const QString &text)
{
    static const QRegularExpression card(R"(^GPU (\d+): (.+) \(UUID: (\S+)\))");
    static const QRegularExpression slice(R"(^\s+MIG (\S+))");
    QList<ListedGpu> gpus;
    for (const QString &line : text.split(u'\n')) {
        if (const auto found = card.match(line); found.hasMatch())
            gpus << ListedGpu{found.captured(1).toInt(), shortModel(found.captured(2)), found.captured(3)};
        else if (const auto profile = slice.match(line); profile.hasMatch() && !gpus.isEmpty())
            gpus.last().migProfiles << profile.captured(1);
    }
    if (gpus.isEmpty())
        return fail(unexpectedOutput("nvidia-smi", text));
    return gpus;
}

} // namespace cloister::nvidia
