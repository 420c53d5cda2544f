#include "cluster/storage/SpaceScan.h"
#include "cluster/storage/StorageWatch.h"
#include "cluster/wording/Wording.h"
#include "support/Clusters.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "tools/software/Conda.h"
#include "tools/software/Modules.h"
#include "tools/system/Files.h"
#include "tools/system/Logs.h"

#include <QFile>

using namespace cloister;
using namespace cloister::test;

class LiveFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }

    void aListingWhoseToolFailsIsNotEmpty()
    {
        asUser("bob", "mkdir -p listed/conda-meta && echo line >listed/conda-meta/history");
        const auto cluster = open("bob@test");
        const auto succeeds = [&cluster](const auto &query) {
            return query.read(runOn(*cluster, query.command)).has_value();
        };
        const auto verifyNeeds = [&succeeds](const QString &tool, const auto &query) {
            QVERIFY2(succeeds(query), qPrintable(tool));
            const QString broken = writeFile("/opt/site/bin/"_L1 + tool, "#!/bin/sh\ncat >/dev/null; exit 1\n");
            const auto restore = qScopeGuard([&broken] { QFile::remove(broken); });
            QVERIFY2(!succeeds(query), qPrintable(tool));
        };
        verifyNeeds("sort", conda::environmentsQuery(cluster->choices()));
        verifyNeeds("sed", conda::packagesQuery("/users/bob/listed"));
        verifyNeeds("head", makeQuery<QString>(machine::readLogCommand("/users/bob/listed/conda-meta/history", false),
                                               std::identity()));

        Query<QStringList> modules = lmod::availableQuery();
        QVERIFY(valueOf(modules.read(runOn(*cluster, modules.command))).contains(u"cuda/12.4.1"));
        modules.command.script.prepend("module() { return 1; }\n"_L1);
        QVERIFY(!succeeds(modules));
    }

    void spaceIsFoundAndCachesAreEmptiedOrMoved()
    {
        asUser("bob",
               "mkdir -p .cache/{pip,huggingface/hub} 'my data/a/b/c/d' && head -c 9M /dev/zero "
               ">.cache/huggingface/hub/model && touch .cache/huggingface/{recorded,token} && head -c 3M /dev/zero "
               "| tee .cache/pip/wheel >'my data/a/b/c/d/deep'");
        Screen screen;
        screen.connectTo("bob@test");
        screen.goTo("Storage");
        screen.click("whatUsesIt");
        screen.waitFor("Hugging Face, 9 MB");
        for (const QString &folder : QStringList{"my data", "a", "b", "c", "d"})
            screen.click(folder);
        screen.waitFor("deep");

        screen.fill("spacePath", "~");
        screen.click("searchSpace");
        screen.click("cleanCache");
        screen.waitFor("cache=/users/bob/.cache/huggingface");
        screen.click("confirm");
        screen.waitFor("cache was emptied");
        QCOMPARE(shell("ls /users/bob/.cache/huggingface"), "recorded\ntoken");
        screen.waitFor("/users/bob: 6");

        screen.click("moveCache");
        screen.fill("answer", "/projects/alpha/pip");
        screen.click("confirm");
        screen.waitFor("destination=/projects/alpha/pip");
        screen.click("confirm");
        screen.waitFor("is now in");
        QCOMPARE(shell("realpath /users/bob/.cache/pip/*"), "/projects/alpha/pip/wheel");
    }

    void aSearchRunsGentlyAndCanBeCancelled()
    {
        writeFile("/opt/site/bin/du", "#!/bin/bash\nprintf '%s\\t/users/bob/x\\0' $(nice)\nexec sleep 600\n");
        const auto restore = qScopeGuard([] { QFile::remove("/opt/site/bin/du"); });
        const auto cluster = open("bob@test");
        SpaceScan scan(*cluster, "/users/bob", false);
        waitUntil([&scan] { return scan.item("/users/bob").amount > 0; }, "a first result");
        QCOMPARE(scan.item("/users/bob/x").amount, 19);
        scan.cancel();
        waitUntil([] { return runProgram("pgrep", {"-xf", "sleep 600"}).standardOutput.isEmpty(); }, "it to end");
    }

    void aCacheThatIsEmptiedDuringASearchLeavesTheTotal()
    {
        writeFile("/opt/site/bin/du", "#!/bin/bash\nprintf '9\\t/users/bob/cache\\0'\n"
                                      "until [ -e /tmp/go-on ]; do sleep 0.1; done\nprintf '15\\t/users/bob\\0'\n");
        const auto restore = qScopeGuard([] { QFile::remove("/opt/site/bin/du"); });
        const auto cluster = open("bob@test");
        SpaceScan scan(*cluster, "/users/bob", false);
        waitUntil([&scan] { return scan.item("/users/bob").amount > 0; }, "a first result");
        scan.forget("/users/bob/cache");
        writeFile("/tmp/go-on", {});
        waitUntil([&scan] { return !scan.isRunning(); }, "the end");
        QCOMPARE(scan.item("/users/bob").amount, 6);
    }

    void gpfsAndBeeGfsAreAskedByTheirOwnTools()
    {
        const QByteArray header = "mmlsquota:user:HEADER:filesystemName:quotaType:name:blockUsage:blockQuota:"
                                  "blockLimit:blockGrace:filesUsage:filesQuota:filesLimit:filesGrace:filesetname:\n";
        writeFile("/opt/site/bin/mmlsattr", "#!/bin/sh\necho 'fileset name:         home'\n");
        writeFile("/opt/site/bin/mmlsquota",
                  "#!/bin/sh\n[ $1 = -Y ] && cat <<END\n" + header
                      + "mmlsquota:user:0:fs:USR:ada:99:1:2:expired:1:0:0:none:other:\nmmlsquota:user:0:fs:USR:ada:"
                        "2048:1024:4096:6 days:95:100:200:none:home:\nEND\n");
        writeFile(
            "/opt/site/bin/beegfs-ctl",
            "#!/bin/sh\n[ $2 = --uid ] && printf 'name,id,size,hard,files,hard\\nada,1,5000,unlimited,7,10\\n'\n");
        const auto cluster = open(writeFile(
            "fs.json",
            R"({"format_version": 1, "host": "ada@login1", "storage": [{"path": "/tmp", "tool": "mmlsquota"}, {"path": "/opt", "tool": "beegfs-ctl"}]})"));
        StorageWatch &storage = cluster->storage();
        refresh(storage);
        const StorageArea gpfs = storage.areas().value(0);
        QCOMPARE(gpfs.quotas.size(), 2);
        QCOMPARE(gpfs.quotas[0].space.used, 2 * MiB);
        VERIFY_CONTAINS(warningText(gpfs.asOf(gpfs.updated + 48h).quotas[0]),
                        "able to save. Close to the limit on the number of files");
        VERIFY_CONTAINS(warningText(gpfs.asOf(gpfs.updated + 145h).quotas[0]), "grace period has run out");
        const Quota beeGfs = storage.areas().value(1).quotas.value(0);
        QVERIFY(beeGfs.space.used == 5000 && !beeGfs.space.hard && beeGfs.files.hard == 10);
    }
};

CLOISTER_ADD_TEST(LiveFilesTest)
#include "LiveFilesTest.moc"
