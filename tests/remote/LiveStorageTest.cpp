#include "cluster/storage/StorageWatch.h"
#include "support/Clusters.h"
#include "support/Test.h"

#include <QFile>

using namespace cloister;
using namespace cloister::test;

namespace {

StorageArea areaAt(const StorageWatch &storage, const QString &path)
{
    return findBy(storage.areas(), &StorageArea::path, path);
}

} // namespace

class LiveStorageTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }

    void saysWhoseEachFigureIs()
    {
        const auto cluster = open("ada@test");
        StorageWatch &storage = cluster->storage();
        refresh(storage);
        const Quota home = areaAt(storage, "/users/ada").quotas.value(0);
        QCOMPARE(home.scope, Quota::Scope::User);
        QCOMPARE(home.space.hard, 20 * GiB);
        const Quota project = areaAt(storage, "/projects/alpha").quotas.value(0);
        QCOMPARE(project.scope, Quota::Scope::Project);
        QCOMPARE(project.space.hard, 20 * GiB);
        const Quota scratch = areaAt(storage, "/nobackup").quotas.value(0);
        QCOMPARE(scratch.tool, "lfs quota");
        QCOMPARE(scratch.space.graceLeft, 604795s);
        QCOMPARE(areaAt(storage, "/tmp").quotas.value(0).scope, Quota::Scope::Disk);
    }

    void findsAreasWithNoSiteFile()
    {
        const auto cluster = open("ada@vis1");
        QVERIFY(!cluster->site().hasFile);
        StorageWatch &storage = cluster->storage();
        refresh(storage);
        QStringList paths;
        for (const StorageArea &area : storage.areas())
            paths << area.path;
        QCOMPARE(paths,
                 QStringList({"/users/ada", "/nobackup", "/projects/alpha", "/nobackup/projects/alpha", "/tmp"}));
    }

    void aHungMountHoldsUpNothingAndIsProbedOnce()
    {
        const auto cluster = open("ada@test");
        StorageWatch &storage = cluster->storage();
        writeFile("/run/cluster/switches/hang", {});
        storage.refresh();
        waitUntil([&storage] { return !storage.areas().value(0).quotas.isEmpty(); }, "the home folder");
        fetch(cluster->hostLoad());
        QVERIFY(storage.isLoading());

        waitUntil([&storage] { return !storage.isLoading(); }, "the probe's time limit");
        VERIFY_CONTAINS(valueOf(areaAt(storage, "/nobackup").failure).message, "not answering");
        waitUntil([] { return runProgram("pgrep", {"-f", "probe-storage /nobackup"}).standardOutput.isEmpty(); },
                  "all that can be killed to end");
        fetch(cluster->hostLoad());
        refresh(storage);
        QCOMPARE(readText("/run/cluster/switches/hung-probes"), "probe\n");

        QVERIFY(QFile::remove("/run/cluster/switches/hang"));
        waitUntil(
            [&storage] {
                refresh(storage);
                return !areaAt(storage, "/nobackup").failure;
            },
            "the mount to answer again");
    }
};

CLOISTER_ADD_TEST(LiveStorageTest)
#include "LiveStorageTest.moc"
