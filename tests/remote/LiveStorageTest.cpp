#include "base/Json.h"
#include "cluster/files/FolderQuota.h"
#include "cluster/storage/StorageWatch.h"
#include "support/Screen.h"

#include <QFile>
#include <QSignalSpy>

using namespace cloister;
using namespace cloister::test;

namespace {

StorageArea areaAt(const StorageWatch &storage, const QString &path)
{
    return findBy(storage.areas(), &StorageArea::path, path);
}

[[nodiscard]] auto replaceQuota(const QByteArray &script)
{
    const QString path = "/opt/site/bin/quota";
    const QByteArray standard = readText(path).toUtf8();
    writeFile(path, "#!/bin/bash\n" + script);
    return qScopeGuard([path, standard] { writeFile(path, standard); });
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

    void aFolderIsFullByWhereItsLinksLead()
    {
        const auto restore = replaceQuota(readText("/opt/site/bin/quota").toUtf8().replace(" 1024 ", " 20971520* "));
        shell("ln -s /projects/alpha /users/ada/out; ln -s /users/ada /projects/alpha/in");
        const auto removal = qScopeGuard([] { shell("rm /users/ada/out /projects/alpha/in"); });
        const auto cluster = open("ada@test");
        refresh(cluster->storage());
        QVERIFY(areaAt(cluster->storage(), "/users/ada").quotas.value(0).isOver());
        const auto warningFor = [&cluster](const PathText &folder) {
            FolderQuota quota(*cluster, cluster->storage());
            const QSignalSpy changes(&quota, &FolderQuota::changed);
            quota.setFolder(folder);
            waitUntil([&changes] { return !changes.isEmpty(); }, "the real folder");
            return quota.warning();
        };
        VERIFY_CONTAINS(warningFor("/users/ada/new"), "in Home. The limit is reached");
        VERIFY_CONTAINS(warningFor("/projects/alpha/in/new"), "in Home.");
        QCOMPARE(warningFor("/users/ada/out/new"), "");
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

    // A table in the manner of CSCS's.
    void aSitesOwnQuotaProgramIsShownAndNotRead_data()
    {
        QTest::addColumn<QByteArray>("options");
        QTest::newRow("ignores options") << ""_ba;
        QTest::newRow("refuses options") << "[ $# = 0 ] || { echo 'quota: unknown option' >&2; exit 2; }\n"_ba;
    }

    void aSitesOwnQuotaProgramIsShownAndNotRead()
    {
        QFETCH(const QByteArray, options);
        const QString report =
            "Retrieving data ...\nUser: ada\n+------------+-------+-----+-------------+\n"
            "| Directory  |  Used |   % | Quota limit |\n| /users/ada | 32.0K | 0.0 |       50.0G |\n";
        const auto restore = replaceQuota(options + "printf '\\033[1m%s' " + shellQuote(report).toUtf8());
        Screen screen;
        screen.connectTo("ada@test");
        screen.goTo("Storage");
        screen.find("siteReport");
        QVERIFY(!screen.text().contains("50.0G"_L1));
        screen.click("siteReport");
        screen.waitFor(report);

        const Json status =
            Json::parse(cloisterPrints({"status", "ada@test", "--only", "storage", "--json"}).toStdString());
        QVERIFY(status["problems"].empty());
        const Json &home = status["storage"][0];
        QCOMPARE(home["tool"].get<QString>(), "df");
        QCOMPARE(home["hard_bytes"].get<qint64>(), shell("df -B1 --output=size /users | tail -n 1").toLongLong());
        QCOMPARE(home["site_report"].get<QString>(), report);
        VERIFY_CONTAINS(cloisterPrints({"status", "ada@test", "--only", "storage"}), report);
    }

    void theStandardQuotasErrorIsNoReport()
    {
        const auto restore = replaceQuota("echo 'quota: error while getting quota from nfs:/users' >&2");
        const auto cluster = open("ada@test");
        refresh(cluster->storage());
        const StorageArea home = areaAt(cluster->storage(), "/users/ada");
        VERIFY_CONTAINS(valueOf(home.failure).detail, "error while getting quota");
        QCOMPARE(home.siteReport, "");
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
