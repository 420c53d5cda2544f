#include "support/Test.h"
#include "tools/accelerators/Monitor.h"
#include "tools/accelerators/VendorTools.h"

using namespace cloister;
using namespace cloister::test;

namespace {

QList<int> jobsGpus(const QString &ids, int listed)
{
    QString lines = u"line\tn1\t@@ job\nline\tn1\tSLURM_STEP_GPUS=%1\nline\tn1\t@@ nvidia gpus\n"_s.arg(ids);
    for (int index = 0; index < listed; ++index)
        lines += u"line\tn1\t%1, GPU-%1, Tesla T4, 5, 1, 2, 40, 9, 70\n"_s.arg(index);
    QList<int> indices;
    for (const Sample &sample : monitor::parseRound(lines).samples)
        indices << sample.index;
    return indices;
}

} // namespace

class GpuTextTest : public QObject
{
    Q_OBJECT

private slots:
    void whatIsNoNumberIsUnknown()
    {
        const Sample gpu =
            nvidia::parseReadings("0, GPU-a, NVIDIA A100-SXM4-40GB, [N/A], 12, 40960, N/A, [Not Supported], 400\n")
                .samples.value(0);
        QCOMPARE(gpu.model, "A100");
        QCOMPARE(gpu.memoryUsed, 12 * MiB);
        QVERIFY(!gpu.utilisation && !gpu.temperature && !gpu.power);
    }

    void aBrokenGpuHidesNoOther()
    {
        const Readings readings = nvidia::parseReadings(
            "Unable to determine the device handle for GPU0\n1, GPU-b, Tesla T4, 5, 1, 2, 40, 9, 70\n");
        QCOMPARE(readings.samples.size(), 1);
        QCOMPARE(readings.errors.size(), 1);
    }

    void keepsOnlyTheJobsGpus()
    {
        QCOMPARE(jobsGpus("1,3", 4), QList({1, 3}));
        QCOMPARE(jobsGpus("1,3", 2), QList({1, 3}));
        QCOMPARE(jobsGpus("GPU-2", 4), QList({2}));
        QCOMPARE(jobsGpus("none", 4), QList<int>());
    }
};

CLOISTER_ADD_TEST(GpuTextTest)
#include "GpuTextTest.moc"
