#include "demo/tools/VendorTools.h"

#include "base/Json.h"
#include "base/Text.h"

#include <cmath>

namespace cloister::demo {

namespace {

struct SimCard
{
    QString model;
    int memory = 0; // MiB
    int powerLimit = 0;
};

SimCard cardCalled(const QString &model)
{
    static const QList<SimCard> cards{{"T4", 15360, 70},      {"A100", 81920, 400},   {"H100", 81559, 700},
                                      {"L40", 46068, 350},    {"MI210", 65520, 300},  {"MI300", 196592, 750},
                                      {"HL-225", 98304, 600}, {"HL-325", 131072, 850}};
    const auto found =
        std::ranges::find_if(cards, [&model](const SimCard &card) { return model.contains(card.model); });
    return found != cards.end() ? *found : SimCard{model, 32768, 300};
}

QString nvidiaSections(const SimDevices &devices, const QList<SimReading> &readings)
{
    QString gpus = "@@ nvidia gpus\n";
    QString processes = "@@ nvidia processes\npid, gpu_uuid, used_gpu_memory [MiB], process_name\n";
    QString owners = "@@ nvidia owners\n";
    for (int index = 0; index < readings.size(); ++index) {
        const SimReading &now = readings[index];
        const QString uuid = devices.uuid(index);
        gpus += u"%1, %2, %3, %4, %5, %6, %7, %8, %9.00\n"_s.arg(index)
                    .arg(uuid, devices.model)
                    .arg(now.utilisation)
                    .arg(now.memoryUsed)
                    .arg(now.memoryTotal)
                    .arg(now.temperature)
                    .arg(now.power, 0, 'f', 2)
                    .arg(now.powerLimit);
        if (now.memoryUsed > 0) {
            processes += u"%1, %2, %3 MiB, python\n"_s.arg(48210 + index).arg(uuid).arg(now.memoryUsed);
            owners += u"%1 %2\n"_s.arg(48210 + index).arg(devices.user);
        }
    }
    return gpus + processes + owners;
}

QString amdSections(const SimDevices &devices, const QList<SimReading> &readings)
{
    const auto leaf = [](double value, const char *unit) { return Json{{"value", qRound(value)}, {"unit", unit}}; };
    Json metrics = Json::array();
    Json facts = Json::array();
    for (int index = 0; index < readings.size(); ++index) {
        const SimReading &now = readings[index];
        metrics.push_back(
            {{"gpu", index},
             {"usage", {{"gfx_activity", leaf(now.utilisation, "%")}}},
             {"power", {{"socket_power", leaf(now.power, "W")}}},
             {"temperature", {{"edge", "N/A"}, {"hotspot", leaf(now.temperature, "C")}}},
             {"mem_usage", {{"total_vram", leaf(now.memoryTotal, "MB")}, {"used_vram", leaf(now.memoryUsed, "MB")}}}});
        facts.push_back({{"gpu", index},
                         {"asic", {{"market_name", devices.model}}},
                         {"limit", {{"socket_power", leaf(now.powerLimit, "W")}}}});
    }
    return u"@@ amd metric\n%1\n@@ amd static\n%2\n"_s.arg(QString::fromStdString(metrics.dump(4)),
                                                           QString::fromStdString(facts.dump(4)));
}

QString gaudiSections(const SimDevices &devices, const QList<SimReading> &readings)
{
    QString text = "@@ gaudi cards\nindex, module_id, uuid, name, utilization.aip [%], memory.used [MiB], "
                   "memory.total [MiB], temperature.aip [C], power.draw [W]\n";
    for (int index = 0; index < readings.size(); ++index) {
        const SimReading &now = readings[index];
        text += u"%1, %1, 01P0-DEMO-%1, %2, %3, %4, %5, %6, %7\n"_s.arg(index)
                    .arg(devices.model)
                    .arg(now.utilisation)
                    .arg(std::max(768, now.memoryUsed))
                    .arg(now.memoryTotal)
                    .arg(now.temperature)
                    .arg(qRound(now.power));
    }
    return text;
}

} // namespace

SimReading simReading(const QString &model, int index, int load, qint64 time)
{
    const SimCard card = cardCalled(model);
    const auto phase = static_cast<double>(time % 100'000 + 17LL * index);
    // A training run wavers, and dips now and then to load data.
    const double dip = (time + 11LL * index) % 47 < 3 ? 0.55 : 1.0;
    const double busy =
        load == 0 ? 0 : std::clamp((load + 4 * std::sin(phase / 5) + 2 * std::sin(phase * 1.7)) * dip, 0.0, 100.0);
    return {.utilisation = qRound(busy),
            .memoryUsed = card.memory * std::max(0, load - 3 * index) / 125,
            .memoryTotal = card.memory,
            .temperature = qRound(33 + index + load * 0.34 + 2 * std::sin(phase / 23)),
            .power = card.powerLimit * (0.13 + 0.0075 * busy),
            .powerLimit = card.powerLimit};
}

QString vendorSections(const SimDevices &devices)
{
    QList<SimReading> readings;
    for (const int load : devices.loads)
        readings << simReading(devices.model, int(readings.size()), load, devices.time);
    if (devices.vendor == SimDevices::Vendor::Nvidia)
        return nvidiaSections(devices, readings);
    return devices.vendor == SimDevices::Vendor::Amd ? amdSections(devices, readings)
                                                     : gaudiSections(devices, readings);
}

QString monitorRound(const SimDevices &devices)
{
    return monitorRound(devices.node, vendorSections(devices));
}

QString monitorRound(const QString &node, const QString &sections)
{
    QString text;
    for (const QString &line : sections.split(u'\n', Qt::SkipEmptyParts))
        text += u"line\t%1\t%2\n"_s.arg(node, line);
    return text + u"end\t%1\n"_s.arg(node);
}

} // namespace cloister::demo
