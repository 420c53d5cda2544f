#include "base/Text.h"
#include "cluster/gpus/GpuWatch.h"
#include "support/Clusters.h"
#include "support/Test.h"

#include <QFile>
#include <QProcess>

using namespace cloister;
using namespace cloister::test;

namespace {

// The stand-in's utilisation says which GPU it is: 10 + index on gpu1, 20 + index on gpu2.
QList<double> readingsOf(const GpuWatch &watch, const QString &id, qsizetype rounds = 1)
{
    const auto isIn = [&] {
        const GpuWatch::Subject *subject = watch.subject(id);
        return subject && (subject->failure || subject->history.devices().value(0).size() >= rounds);
    };
    waitUntil(isIn, "readings");
    QCOMPARE(watch.subject(id)->failure.value_or(Failure()).text(), "");
    QList<double> values;
    for (const QList<Sample> &device : watch.subject(id)->history.devices()) {
        values << valueOf(device.last().utilisation);
        QCOMPARE(device.last().index, int(values.last()) % 10);
    }
    return values;
}

struct Watching
{
    explicit Watching(const QString &site)
        : cluster(open(site))
        , watch(cluster->jobs())
    {
        watch.setJobsInView(&watch, true);
        fetch(cluster->myJobs());
    }

    std::unique_ptr<Cluster> cluster;
    GpuWatch watch;
};

} // namespace

class LiveGpusTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }

    void cleanup()
    {
        QFile::remove(switches + "cgroups"_L1);
        cancelAllJobs();
    }

    void showsOnlyTheJobsOwnGpusThroughOneStep_data()
    {
        QTest::addColumn<bool>("cgroups");
        QTest::newRow("all GPUs visible") << false;
        QTest::newRow("device cgroups") << true;
    }

    void showsOnlyTheJobsOwnGpusThroughOneStep()
    {
        QFETCH(const bool, cgroups);
        if (cgroups)
            writeFile(switches + "cgroups"_L1, {});
        startJob("bob", "-w gpu1 --gres=gpu:1");
        const QString id = startJob("ada", "-w gpu1 --gres=gpu:2");
        {
            const Watching watching("ada@test");
            QCOMPARE(readingsOf(watching.watch, id, 3), QList({11.0, 12.0}));
            QCOMPARE(monitorSteps(), QStringList{id + ".0 cloister-monitor"_L1});
        }
        waitUntil([] { return monitorSteps().isEmpty(); }, "the step to end");
        QCOMPARE(jobField(id, "State"), "RUNNING");
    }

    void readsEveryNodeOfAJobAndLeavesRoomForItsOwnSteps()
    {
        const QString id = startJob("ada", "-N 2 --gres=gpu:1");
        const Watching watching("ada@test");
        QCOMPARE(readingsOf(watching.watch, id), QList({10.0, 20.0}));
        QCOMPARE(asUser("ada", u"timeout 60 srun --jobid=%1 -N 2 --gres=gpu:1 hostname | sort"_s.arg(id)),
                 "gpu1\ngpu2");
    }

    void watchesFourJobsUnlessAsked()
    {
        QStringList ids;
        for (int i = 0; i < 5; ++i)
            ids << startJob("ada", "--gres=gpu:1");
        Watching watching("ada@test");
        ids.removeIf([&](const QString &id) { return watching.watch.subject(id)->isWatched; });
        QCOMPARE(ids.size(), 1);
        watching.watch.watch(ids.first());
        QCOMPARE(readingsOf(watching.watch, ids.first()).size(), 1);
    }

    void anOldSlurmIsReadOverSsh()
    {
        startJob("bob", "-w gpu2 --gres=gpu:3");
        const QString id = startJob("olga", "-w gpu2 --gres=gpu:1");
        const Watching watching("olga@test");
        QCOMPARE(readingsOf(watching.watch, id), QList({23.0}));
        QVERIFY(monitorSteps().isEmpty());
    }

    void theHostsOwnGpusAreKeptApart()
    {
        Watching watching("ada@vis1");
        QVERIFY(watching.cluster->isOnVisualisationNode());
        watching.watch.setHostInView(true);
        QCOMPARE(readingsOf(watching.watch, {}), QList({80.0, 81.0}));
        QVERIFY(watching.watch.jobIds().isEmpty());
    }

    void aKilledClientLeavesNoStep()
    {
        const QString id = startJob("ada", "--gres=gpu:1");
        QProcess client;
        client.start(CLOISTER_PROGRAM, {"gpus", "ada@test", "--job", id});
        QVERIFY(client.waitForReadyRead(60'000));
        QCOMPARE(monitorSteps().size(), 1);
        client.kill();
        client.waitForFinished();
        waitUntil([] { return monitorSteps().isEmpty(); }, "the step to end");
    }
};

CLOISTER_ADD_TEST(LiveGpusTest)
#include "LiveGpusTest.moc"
