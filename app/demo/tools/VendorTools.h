#pragma once

#include <QStringList>

// Simulated accelerators, as their vendors' tools print them.
namespace cloister::demo {

struct SimDevices
{
    enum class Vendor { Nvidia, Amd, Gaudi };

    Vendor vendor = Vendor::Nvidia;
    QString node;
    QString model;                        // As the tool names it: "Tesla T4", "AMD Instinct MI300X", "HL-225"
    QList<int> loads;                     // How busy each device is kept, in per cent
    qint64 time = 0;                      // In seconds, from any origin: the readings waver by it
    QString user = QStringLiteral("ada"); // Whose processes keep them busy

    QString uuid(int index) const { return QStringLiteral("GPU-demo-%1-%2").arg(node).arg(index); }
};

// What one device shows at a moment.
struct SimReading
{
    int utilisation = 0;
    int memoryUsed = 0; // MiB
    int memoryTotal = 0;
    int temperature = 0;
    double power = 0;
    int powerLimit = 0;
};

SimReading simReading(const QString &model, int index, int load, qint64 time);

// The sections of resources/scripts/accelerators.sh.
QString vendorSections(const SimDevices &devices);

// One round of resources/scripts/gpu-monitor.sh, in answer to "sample".
QString monitorRound(const SimDevices &devices);
QString monitorRound(const QString &node, const QString &sections);

} // namespace cloister::demo
