#include "cluster/Wording.h"
#include "cluster/storage/SpaceScan.h"
#include "cluster/storage/StorageWatch.h"
#include "cluster/storage/Transfer.h"
#include "support/Clusters.h"
#include "support/Screen.h"
#include "support/Test.h"

#include <QDragEnterEvent>
#include <QDropEvent>
#include <QFile>
#include <QMimeData>

#include <array>

using namespace cloister;
using namespace cloister::test;

namespace {

Transfer::State settle(Transfer &transfer)
{
    waitUntil([&transfer] { return !transfer.isActive() || transfer.state() == Transfer::State::Asking; },
              "the transfer");
    return transfer.state();
}

void verifyDone(Transfer &transfer)
{
    QVERIFY2(settle(transfer) == Transfer::State::Done, qPrintable(transfer.statusText()));
}

} // namespace

class LiveFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpLogin();
        shell("head -c 40M /dev/urandom >~/big");
    }

    void aFolderGoesThereAndBackUnchanged_data()
    {
        QTest::addColumn<QString>("site");
        QTest::newRow("SFTP") << "ada@test";
        QTest::newRow("this machine") << "local";
    }

    void aFolderGoesThereAndBackUnchanged()
    {
        QFETCH(const QString, site);
        shell("rm -rf ~/tree ~/back /users/ada/tree; mkdir -p ~/tree/empty ~/back; : >~/tree/nothing; head -c 3333333 "
              "~/big >~/tree/.odd; ln -s /etc ~/tree/link");
        for (const QString &name : awkwardTexts(12))
            writeFile("tree/in/-"_L1 + name, "#!" + name.toUtf8());
        const auto cluster = open(site);
        Transfer up(*cluster, Transfer::Direction::Upload, QDir::homePath(), {"tree"}, "/users/ada");
        up.start();
        verifyDone(up);
        VERIFY_CONTAINS(up.statusText(), "left out: 1");
        Transfer down(*cluster, Transfer::Direction::Download, "/users/ada", {"tree"}, QDir::home().filePath("back"));
        down.start();
        verifyDone(down);
        shell("rm ~/tree/link; diff -r ~/tree ~/back/tree; [ -z \"$(find ~/back/tree/in -type f ! -executable)\" ]");
        QVERIFY(!QFile::exists("/tmp/ran"));
    }

    void aLostConnectionResumes_data()
    {
        QTest::addColumn<bool>("isUpload");
        QTest::newRow("up") << true;
        QTest::newRow("down") << false;
    }

    void aLostConnectionResumes()
    {
        QFETCH(const bool, isUpload);
        const auto cluster = open("ada@test");
        const QString to = isUpload ? u"/users/ada"_s : QDir::home().filePath("back");
        Transfer transfer(*cluster, isUpload ? Transfer::Direction::Upload : Transfer::Direction::Download,
                          isUpload ? QDir::homePath() : u"/users/ada"_s, {"big"}, to);
        transfer.start();
        waitUntil([&transfer] { return transfer.fraction() > 0.15; }, "some progress");
        cutConnectionsOf("ada");
        QCOMPARE(settle(transfer), Transfer::State::Stopped);
        QVERIFY(!QFile::exists(to + "/big"_L1));

        ScriptedUser nobody;
        cluster->open(nobody.prompter());
        waitUntil([&transfer] { return transfer.state() == Transfer::State::Done; }, "it to resume by itself");
        QCOMPARE_GT(transfer.resumedFrom(), 4 * MiB);
        QCOMPARE(shell(u"cmp ~/big %1/big && find %1 -name '*.part'"_s.arg(to)), "");
    }

    void nothingIsLeftOutOrWrittenTwiceInSilence()
    {
        shell("mkdir ~/latin && touch ~/latin/$'caf\\xe9'");
        const auto cluster = open("ada@test");
        Transfer odd(*cluster, Transfer::Direction::Upload, QDir::homePath(), {"latin"}, "/tmp");
        odd.start();
        settle(odd);
        VERIFY_CONTAINS(odd.statusText(), "may not be UTF-8");

        Transfer first(*cluster, Transfer::Direction::Upload, QDir::homePath(), {"big"}, "/projects/alpha");
        Transfer second(*cluster, Transfer::Direction::Upload, QDir::homePath(), {"big"}, "/projects/alpha");
        first.start();
        second.start();
        verifyDone(settle(first) == Transfer::State::Done ? first : second);
        VERIFY_CONTAINS(first.statusText() + second.statusText(), "Another transfer");
    }

    void aDifferentFileIsReplacedOnlyOnAYes()
    {
        asUser("ada", "echo theirs >note");
        writeFile("note", "mine\n");
        const auto cluster = open("ada@test");
        Transfer transfer(*cluster, Transfer::Direction::Upload, QDir::homePath(), {"note"}, "/users/ada");
        transfer.start();
        QCOMPARE(settle(transfer), Transfer::State::Asking);
        QCOMPARE(readText("/users/ada/note"), "theirs\n");
        transfer.replace();
        verifyDone(transfer);
        QCOMPARE(readText("/users/ada/note"), "mine\n");
    }

    void failuresNameTheirCauseAndCanBeResumed()
    {
        shell("mkdir /opt/small && mount -t tmpfs -o size=5M,mode=1777 tmpfs /opt/small");
        for (const auto &[site, folder, cause] :
             QList<std::array<QString, 3>>{{"ada@test", "/etc", "permission denied"},
                                           {"max@test", "/tmp", "no more sessions"},
                                           {"ada@test", "/opt/small", "quota is full"}}) {
            const auto cluster = open(site);
            Transfer transfer(*cluster, Transfer::Direction::Upload, QDir::homePath(), {"big"}, folder);
            transfer.start();
            QCOMPARE(settle(transfer), Transfer::State::Stopped);
            VERIFY_CONTAINS(transfer.statusText(), cause);
            QVERIFY(cluster->isOnline());
        }
        shell("mount -o remount,size=50M /opt/small");
        const auto cluster = open("ada@test");
        Transfer transfer(*cluster, Transfer::Direction::Upload, QDir::homePath(), {"big"}, "/opt/small");
        transfer.start();
        waitUntil([&transfer] { return transfer.fraction() > 0.3; }, "some progress");
        transfer.stop();
        transfer.start();
        verifyDone(transfer);
        shell("cmp ~/big /opt/small/big");
    }

    void aDroppedFileIsUploaded()
    {
        Screen screen;
        screen.connectTo("bob@test");
        screen.goTo("Storage");
        screen.clickTab("Upload and download");
        screen.waitFor(".bashrc");
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(writeFile("dropped.txt", "hello"))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, Qt::ShiftModifier);
        QCoreApplication::sendEvent(screen.find("remoteFiles"), &enter);
        QCoreApplication::sendEvent(screen.find("remoteFiles"), &drop);
        QCOMPARE(drop.dropAction(), Qt::CopyAction);
        screen.waitFor("dropped.txt | 5 B");
        QCOMPARE(readText("/users/bob/dropped.txt"), "hello");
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
        StorageWatch storage(*cluster);
        refresh(storage);
        const StorageArea gpfs = storage.areas().value(0);
        QCOMPARE(gpfs.quotas.size(), 2);
        QCOMPARE(gpfs.quotas[0].space.used, 2 * MiB);
        VERIFY_CONTAINS(warningText(gpfs.asOf(gpfs.updated + 48h).quotas[0]),
                        "of grace left. The file count is nearly used up");
        VERIFY_CONTAINS(warningText(gpfs.asOf(gpfs.updated + 145h).quotas[0]), "grace has run out");
        const Quota beeGfs = storage.areas().value(1).quotas.value(0);
        QVERIFY(beeGfs.space.used == 5000 && !beeGfs.space.hard && beeGfs.files.hard == 10);
    }
};

CLOISTER_TEST_MAIN(LiveFilesTest)
#include "LiveFilesTest.moc"
