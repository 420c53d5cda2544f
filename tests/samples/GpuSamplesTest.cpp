#include "support/Test.h"
#include "tools/accelerators/VendorTools.h"

using namespace cloister;
using namespace cloister::nvidia;
using namespace cloister::test;

namespace {

Readings readSample(const QString &name, const QStringList &columns = queryColumns())
{
    return parseReadings(sample("nvidia-smi/"_L1 + name), columns);
}

} // namespace

class GpuSamplesTest : public QObject
{
    Q_OBJECT

private slots:
    void withAHeader()
    {
        const Sample h200 = readSample("h200-load-all-fields.csv").samples.value(0);
        QCOMPARE(h200.model, "H200");
        QCOMPARE(h200.utilisation, 100);
        QCOMPARE(h200.memoryUsed, 32362 * MiB);
        QCOMPARE(h200.memoryTotal, 143771 * MiB);
        QCOMPARE(h200.temperature, 52);
        QCOMPARE(h200.power, 627.40);
        const Sample l40s = readSample("l40s-all-fields.csv").samples.value(0);
        QCOMPARE(l40s.model, "L40S");
        QCOMPARE(l40s.memoryUsed, 0);
        QCOMPARE(l40s.power, 144.97);
    }

    void withNoHeader()
    {
        const Sample geforce = readSample("geforce-not-supported.csv",
                                          {"index", "uuid", "name", "temperature.gpu", "utilization.gpu", "memory.used",
                                           "memory.total", "power.draw", "clocks.sm", "clocks.mem"})
                                   .samples.value(0);
        QCOMPARE(geforce.utilisation, 57);
        QCOMPARE(geforce.power, std::nullopt);
        const Readings hoppers =
            readSample("gh200-two-gpus.csv", {"index", "name", "driver_version", "memory.total", "compute_cap"});
        QCOMPARE(hoppers.samples.size(), 2);
        QCOMPARE(hoppers.samples[1].model, "GH200");
        QCOMPARE(hoppers.samples[1].memoryTotal, 146831 * MiB);
    }

    void withMig()
    {
        const Sample card = readSample("h100-mig-enabled-all-fields.csv").samples.value(0);
        QCOMPARE(card.utilisation, std::nullopt);
        QCOMPARE(card.memoryUsed, 11125 * MiB);
        QCOMPARE(valueOf(parseList(sample("nvidia-smi/h100-mig-list.txt"))).value(0).migProfiles,
                 QStringList({"3g.40gb", "2g.20gb", "1g.10gb", "1g.10gb"}));
        const GpuProcess process = valueOf(parseProcesses(sample("nvidia-smi/h100-mig-compute-apps.csv"))).value(0);
        QCOMPARE(process.pid, 21180);
        QCOMPARE(process.memoryUsed, 2296 * MiB);
    }

    void errorsAreReported()
    {
        for (const QString &name : QStringList{"error-device-handle-new.txt", "error-device-handle-old.txt"}) {
            QVERIFY(readSample(name).samples.isEmpty());
            VERIFY_CONTAINS(readSample(name).errors.value(0), "Unable to determine");
        }
    }
};

CLOISTER_ADD_TEST(GpuSamplesTest)
#include "GpuSamplesTest.moc"
