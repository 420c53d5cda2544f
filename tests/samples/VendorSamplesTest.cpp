#include "support/Test.h"
#include "tools/accelerators/VendorTools.h"

using namespace cloister;
using namespace cloister::test;

namespace {

// Model, utilisation, memory used and total in bytes, temperature, power and its limit.
QString figuresOf(const Sample &sample)
{
    const auto text = [](const auto &value) { return value ? QString::number(double(*value), 'g', 15) : u"-"_s; };
    return QStringList{sample.model,
                       text(sample.utilisation),
                       text(sample.memoryUsed),
                       text(sample.memoryTotal),
                       text(sample.temperature),
                       text(sample.power),
                       text(sample.powerLimit)}
        .join(u'|');
}

IpuPod monitorSample(const QString &name)
{
    return valueOf(graphcore::parseMonitor(sample(u"graphcore/gc-monitor-%1.txt"_s.arg(name))));
}

} // namespace

class VendorSamplesTest : public QObject
{
    Q_OBJECT

private slots:
    void amdSmi()
    {
        const auto joined = valueOf(
            amd::parseAmdSmi(sample("amd-smi/metric-rx6600-array.json"), sample("amd-smi/static-rx6600-array.json")));
        QCOMPARE(joined.size(), 1);
        QCOMPARE(figuresOf(joined[0]), "Radeon RX 6600/6600 XT|1|211812352|8573157376|36|6|100");
        QCOMPARE(figuresOf(valueOf(amd::parseAmdSmi(sample("amd-smi/static-mi210-gpu_data.json"))).value(0)),
                 "MI210|-|-|68702699520|-|-|300");
    }

    void rocmSmi_data()
    {
        QTest::addColumn<int>("count");
        QTest::addColumn<QString>("first");
        QTest::newRow("mi100-rocm571") << 6 << "MI100|0|6782976|34342961152|31|39|290";
        QTest::newRow("mi100-rocm602") << 4 << "MI100|0|6750208|34342961152|53|36|290";
        QTest::newRow("radeon680m-socket-power") << 1 << "Radeon 680M|0|445550592|536870912|49|28.159|-";
        QTest::newRow("rx6700xt-rocm430") << 1 << "|0|1622728704|12868124672|45|6|211";
        QTest::newRow("rx6700xt-rocm612") << 1 << "Radeon RX 6700/6700 XT / 6800M|0|1572745216|12868124672|45|6|211";
    }

    void rocmSmi()
    {
        const auto cards =
            valueOf(amd::parseRocmSmi(sample(u"rocm-smi/%1.json"_s.arg(QLatin1StringView(QTest::currentDataTag())))));
        QTEST(int(cards.size()), "count");
        QTEST(figuresOf(cards[0]), "first");
    }

    void hlSmi()
    {
        const QList<Sample> first = gaudi::parseReadings(sample("hl-smi/gaudi1-hl205-nounits.csv")).samples;
        QCOMPARE(first.size(), 8);
        QCOMPARE(first[7].index, 7);
        QCOMPARE(figuresOf(first[0]), "HL-205|15|536870912|34359738368|36|103|-");
        QCOMPARE(first[0].inUse, false);
        const QList<Sample> second = gaudi::parseReadings(sample("hl-smi/gaudi2-hl225-units.csv")).samples;
        QCOMPARE(second.size(), 4);
        QCOMPARE(second[3].index, 6);
        QCOMPARE(figuresOf(second[3]), "HL-225|0|805306368|-|-|-|-");
    }

    void gcInfo()
    {
        const IpuPod listed = valueOf(graphcore::parseInfo(sample("graphcore/gc-info-list-pod.txt")));
        QCOMPARE(listed.size(), 4);
        QCOMPARE(listed.machines(), QStringList{"10.1.5.10"});
        QCOMPARE(listed.ipus[0].place, 3);
        QVERIFY(listed.partitions.value(0).name == u"p1" && listed.partitions[0].isCurrent);
        const Ipu idle =
            valueOf(graphcore::parseInfo(sample("graphcore/gc-info-device-info-m2000-idle.txt"))).ipus.value(0);
        QCOMPARE(figuresOf(idle.reading), "M2000|0|0|34082914304|-|-|-");
        QCOMPARE(idle.partition, "pt-user1-16-ipus");
        QCOMPARE(idle.reading.inUse, false);
    }

    void gcMonitorsCards()
    {
        const IpuPod busy = monitorSample("cards-and-process-no-sensors");
        QCOMPARE(busy.size(), 4);
        QCOMPARE(busy.inventory().free, 3);
        QCOMPARE(figuresOf(busy.ipus[0].reading), "M2000|-|-|-|-|-|-");
        const DeviceProcess process = valueOf(busy.ipus[0].reading.processes).value(0);
        QVERIFY(process.pid == 205698 && process.user == u"trainee01" && process.name == u"python");
        const IpuPod idle = monitorSample("idle-truncated-host");
        QCOMPARE(idle.inventory().free, 4);
        QCOMPARE(idle.machines(), QStringList{"...31.100.130"});
        QCOMPARE(idle.partitions.size(), 1);
    }

    void gcMonitorsAttachments()
    {
        const IpuPod sensed = monitorSample("processes-with-sensors");
        QCOMPARE(sensed.ipus.size(), 4);
        QCOMPARE(sensed.ipus[1].key(), "p1/15");
        QCOMPARE(figuresOf(sensed.ipus[1].reading), "|-|-|-|37.4|113.7|-");
        QCOMPARE(figuresOf(sensed.ipus[2].reading), "|-|-|-|31.4|107.1|-");
        const Ipu remote = monitorSample("other-namespaces-slurm").ipus.value(0);
        QCOMPARE(remote.key(), "slurm_2616/0");
        QCOMPARE(figuresOf(remote.reading), "|-|-|-|24.2|92.3|-");
        QCOMPARE(valueOf(remote.reading.processes).value(0).host, "gc-poplar-02");
    }

    void vipu()
    {
        const IpuPod pod = valueOf(graphcore::parsePartitions(sample("graphcore/vipu-list-partitions.txt")));
        QCOMPARE(pod.name(), "c64_1-16");
        QCOMPARE(pod.size(), 64);
        QVERIFY(pod.partitions.size() == 1 && pod.partitions[0].name == u"p64" && pod.partitions[0].state == u"active");
    }
};

CLOISTER_ADD_TEST(VendorSamplesTest)
#include "VendorSamplesTest.moc"
