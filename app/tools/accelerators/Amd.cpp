#include "base/Text.h"
#include "tools/accelerators/ToolText.h"
#include "tools/accelerators/VendorTools.h"

#include <QMap>
#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace cloister::amd {

namespace {

using tooltext::textAt;

// "Arcturus GL-XL [Instinct MI100]" gives MI100. A bare PCI ID names nothing.
QString marketName(const QString &name)
{
    static const QRegularExpression instinct(R"(\bMI\d{2,3}[A-Z]?\b)");
    if (const auto match = instinct.match(name); match.hasMatch())
        return match.captured();
    if (name.startsWith("0x"_L1) || name == u"N/A")
        return {};
    return name.section(u'[', -1).remove(u']').remove("AMD "_L1).trimmed();
}

// The first that is known. A leaf is {"value": ...} from ROCm 6.1, and was a bare value before.
std::optional<double> figure(const nlohmann::json &gpu, std::initializer_list<const char *> pointers)
{
    for (const char *pointer : pointers) {
        const QString wrapped = textAt(gpu, (std::string(pointer) + "/value").c_str());
        if (const auto value = tooltext::quantity(wrapped.isEmpty() ? textAt(gpu, pointer) : wrapped))
            return value;
    }
    return std::nullopt;
}

std::optional<Bytes> amount(const nlohmann::json &gpu, std::initializer_list<const char *> pointers, Bytes unit)
{
    const auto value = figure(gpu, pointers);
    return value ? parseSize(QString::number(*value, 'f', 0), unit) : std::nullopt;
}

template<typename T>
void fillIn(std::optional<T> &field, const std::optional<T> &value)
{
    if (!field)
        field = value;
}

void addAmdSmi(QMap<int, Sample> &samples, const QString &text)
{
    const nlohmann::json json = tooltext::parseJson(text);
    const nlohmann::json &list = json.contains("gpu_data") ? json.at("gpu_data") : json;
    if (!list.is_array())
        return;
    for (const nlohmann::json &gpu : list) {
        const auto index = parseInt(textAt(gpu, "/gpu"));
        if (!index)
            continue;
        Sample &sample = samples[*index];
        sample.index = *index;
        if (sample.model.isEmpty())
            sample.model = marketName(textAt(gpu, "/asic/market_name"));
        fillIn(sample.utilisation, figure(gpu, {"/usage/gfx_activity"}));
        // Its "MB" are MiB.
        fillIn(sample.memoryUsed, amount(gpu, {"/mem_usage/used_vram"}, MiB));
        fillIn(sample.memoryTotal, amount(gpu, {"/mem_usage/total_vram", "/vram/size"}, MiB));
        // An MI300 has no edge sensor.
        fillIn(sample.temperature, figure(gpu, {"/temperature/edge", "/temperature/hotspot"}));
        fillIn(sample.power, figure(gpu, {"/power/socket_power"}));
        fillIn(sample.powerLimit, figure(gpu, {"/limit/socket_power", "/limit/max_power"}));
    }
}

Sample readCard(int index, const nlohmann::json &card)
{
    Sample sample{
        .index = index,
        .utilisation = figure(card, {"/GPU use (%)"}),
        .memoryUsed = amount(card, {"/VRAM Total Used Memory (B)"}, 1),
        .memoryTotal = amount(card, {"/VRAM Total Memory (B)"}, 1),
        .temperature = figure(card, {"/Temperature (Sensor edge) (C)", "/Temperature (Sensor junction) (C)"}),
        .power = figure(card, {"/Average Graphics Package Power (W)", "/Current Socket Graphics Package Power (W)"}),
        .powerLimit = figure(card, {"/Max Graphics Package Power (W)"})};
    for (const char *pointer : {"/Card Series", "/Card series", "/Device Name"}) {
        if (sample.model.isEmpty())
            sample.model = marketName(textAt(card, pointer));
    }
    return sample;
}

Result<QList<Sample>> inOrder(const QMap<int, Sample> &found, const QString &tool, const QString &text)
{
    QList<Sample> samples = found.values();
    if (samples.isEmpty())
        return fail(unexpectedOutput(tool, text));
    for (Sample &sample : samples) {
        sample.vendor = "amd";
        sample.inUse = tooltext::seemsInUse(sample);
    }
    return samples;
}

Readings readRound(const VendorOutput &output)
{
    const auto samples = output.sections.contains("rocm")
                             ? parseRocmSmi(output.sections["rocm"])
                             : parseAmdSmi(output.sections["metric"], output.sections["static"]);
    if (!samples)
        return {.errors = {samples.error().text()}};
    Readings readings{*samples};
    if (output.job)
        keepDevices(readings.samples,
                    output.jobList({"SLURM_STEP_GPUS", "SLURM_JOB_GPUS", "ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES",
                                    "CUDA_VISIBLE_DEVICES"}),
                    samples->size());
    return readings;
}

} // namespace

Vendor vendor()
{
    return {"amd",
            Accelerator::Kind::Gpu,
            {"amd-smi", "rocm-smi"},
            {"each metric amd-smi metric --json", "once static amd-smi static --json",
             "else rocm rocm-smi --showuse --showmeminfo vram --showtemp --showpower --showproductname --json"},
            readRound};
}

Result<QList<Sample>> parseAmdSmi(const QString &metrics, const QString &facts)
{
    QMap<int, Sample> samples;
    addAmdSmi(samples, metrics);
    if (!samples.isEmpty())
        addAmdSmi(samples, facts);
    return inOrder(samples, "amd-smi", metrics);
}

Result<QList<Sample>> parseRocmSmi(const QString &text)
{
    const nlohmann::json json = tooltext::parseJson(text);
    QMap<int, Sample> samples;
    for (const auto &item : json.items()) {
        const QString key = QString::fromStdString(item.key());
        if (const auto index = parseInt(key.mid(4)); index && key.startsWith("card"_L1))
            samples.insert(*index, readCard(*index, item.value()));
    }
    return inOrder(samples, "rocm-smi", text);
}

} // namespace cloister::amd
