#include "cluster/session/Reconnection.h"
#include "remote/files/ScriptChannel.h"
#include "support/Clusters.h"
#include "support/Link.h"
#include "support/Screen.h"
#include "support/SshServers.h"
#include "widgets/window/Dashboard.h"

#include <QProcess>
#include <QSignalSpy>
#include <QThread>

using namespace cloister;
using namespace cloister::test;

namespace {

// Takes a key, then asks nothing and waits for approvePush().
QString startPushServer(const QString &banner)
{
    QFile::remove("/tmp/approved");
    const QString push = writeFile("push", "#!/bin/sh\nuntil [ -e /tmp/approved ]; do /bin/sleep 0.1; done\n");
    return "bob@"_L1
           + startSshd("AuthenticationMethods publickey,keyboard-interactive\nBanner "_L1 + banner,
                       u"auth requisite pam_exec.so quiet %1\nauth required pam_permit.so"_s.arg(push));
}

void approvePush()
{
    writeFile("/tmp/approved", "");
}

} // namespace

class ReconnectionTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { setUpLogin(); }

    void aLoginThatAskedForAPasswordIsNeverTriedAlone()
    {
        Link link;
        ScriptedUser user{{"correct horse"}};
        const auto cluster = tryToOpen(link.site("pat"), user);
        const Reconnection reconnection(*cluster);
        QVERIFY(cluster->isOnline());
        link.cut();
        waitUntil([&] { return reconnection.failure().has_value(); }, "the loss");
        QVERIFY(!reconnection.isTrying());
    }

    void aPushIsAnnouncedAndNeverSentAlone_data()
    {
        QTest::addColumn<QByteArray>("client");
        QTest::addColumn<QString>("banner");
        QTest::addColumn<QString>("notice");
        QTest::newRow("without a word") << QByteArray("libssh2") << "none" << "approve it";
        QTest::newRow("libssh2") << QByteArray("libssh2") << "/etc/push" << "Enter 42 on your phone";
        QTest::newRow("openssh") << QByteArray("openssh") << "/etc/push" << "Enter 42 on your phone";
    }

    void aPushIsAnnouncedAndNeverSentAlone()
    {
        QFETCH(const QByteArray, client);
        QFETCH(const QString, banner);
        QFETCH(const QString, notice);
        qputenv("CLOISTER_SSH", client);
        const auto restore = qScopeGuard([] { qunsetenv("CLOISTER_SSH"); });
        writeFile("/etc/push", "Enter 42 on your phone\n");
        Cluster cluster(valueOf(sites().resolve(startPushServer(banner))), sites());
        cluster.open({});
        waitUntil([&cluster] { return cluster.failure() && cluster.state() == Cluster::State::Offline; },
                  "the unattended login to be given up");
        VERIFY_CONTAINS(valueOf(cluster.failure()).message, "needs an answer from you");

        QString shown;
        cluster.open([&shown](const Prompt &prompt, const auto & /*reply*/) { shown = prompt.instructions; });
        waitUntil([&] { return shown.contains(notice); }, "the notice");
        approvePush();
        waitUntil([&cluster] { return cluster.isOnline(); }, "the login");

        const Reconnection reconnection(cluster);
        cutConnectionsOf("bob");
        waitUntil([&] { return reconnection.failure().has_value(); }, "the loss");
        QVERIFY(!reconnection.isTrying());
    }

    void aNoticeGoesWhenItsLoginIsDone()
    {
        Screen screen;
        screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);
        screen.fill("checkedSite", startPushServer("none"));
        screen.click("check");
        screen.waitFor("approve it");
        approvePush();
        screen.waitForNo("approve it");
    }

    void aKeyThatNoLongerWorksIsTriedOnce_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("message");
        QTest::newRow("refused") << "stranger" << "did not accept the login";
        QTest::newRow("locked") << "locked" << "you need to log in again";
    }

    void aKeyThatNoLongerWorksIsTriedOnce()
    {
        QFETCH(const QString, key);
        QFETCH(const QString, message);
        Link link;
        const auto cluster = open(link.site("ada"));
        const Reconnection reconnection(*cluster);
        shell(u"install -m 600 /run/cluster/keys/%1 ~/.ssh/id_ed25519"_s.arg(key));
        link.cut();
        waitUntil([&] { return reconnection.failure() && !reconnection.isTrying(); }, "the try to be given up");
        VERIFY_CONTAINS(valueOf(reconnection.failure()).message, message);
        // This is what All sites shows.
        VERIFY_CONTAINS(valueOf(cluster->failure()).message,
                        key == u"locked" ? u"needs an answer from you"_s : message);
        QCOMPARE(link.connectionCount(), 2);
    }

    void theSystemsSshComesBackToo()
    {
        qputenv("CLOISTER_SSH", "openssh");
        const auto restore = qScopeGuard([] { qunsetenv("CLOISTER_SSH"); });
        Link link;
        const auto cluster = open(link.site("ada"));
        const Reconnection reconnection(*cluster);
        link.cut();
        waitUntil([&] { return link.connectionCount() == 2 && cluster->isOnline(); }, "the second login");
        QCOMPARE(runOn(*cluster, {.program = "whoami"}).standardOutput, "ada\n");
    }

    void aSharedNameLeadsBackToTheSameLoginNode()
    {
        const QString hosts = readText("/etc/hosts");
        const auto name = [&hosts](const QString &lines) { writeFile("/etc/hosts", (hosts + lines).toUtf8()); };
        writeSshConfig("Host pool\n StrictHostKeyChecking accept-new");
        name("127.0.1.9 pool\n");
        const auto cluster = open("ada@pool");
        const Reconnection reconnection(*cluster);
        const QSignalSpy moved(&reconnection, &Reconnection::hostChanged);
        const auto nodeAfterACut = [&] {
            runOn(*cluster, {.program = "sleep", .arguments = {"1"}});
            cutConnectionsOf("ada");
            waitUntil([&] { return !cluster->isOnline(); }, "the loss");
            waitUntil([&] { return cluster->isOnline(); }, "the next login");
            return cluster->identity().hostName;
        };

        name("127.0.0.1 pool\n127.0.1.9 pool\n");
        QCOMPARE(shell("getent ahostsv4 pool | head -n 1 | cut -d ' ' -f 1"), "127.0.0.1");
        QCOMPARE(nodeAfterACut(), "vis1");
        name("127.0.0.1 pool\n");
        QCOMPARE(nodeAfterACut(), "login1");
        waitUntil([&moved] { return !moved.isEmpty(); }, "the move to be reported");
        VERIFY_CONTAINS(moved[0][0].toString(), "now on login1, not vis1");
    }

    // The kernel goes on sending what a closed socket held, once the network is back.
    void aLostUploadsLateBytesDoNotSpoilItsResumption()
    {
        const QString path = QDir::home().filePath("copy");
        const QByteArray part = path.toUtf8() + ".part";
        const auto startScript = [](QProcess &script) {
            script.setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession);
            script.start("bash", {"-c", scriptResource("transfer"), "transfer", "1", "22"});
            script.write(nulTerminated({"status "}));
        };
        const auto writePiece = [&part](QProcess &script, const QByteArray &offset, const QByteArray &bytes) {
            script.write(nulTerminated({QByteArray::number(bytes.size()), "4", "write_piece", part, offset, part})
                         + bytes);
            waitUntil([&script] { return script.peek(100).endsWith('\0'); }, "the reply");
            QCOMPARE(script.readAll(), nulTerminated({"status 0 "}));
        };
        QProcess lost;
        QProcess resumed;
        startScript(lost);
        startScript(resumed);
        writePiece(lost, "0", "ab");
        writePiece(resumed, "2", "cdef");
        writePiece(lost, "2", "cd");
        for (QProcess *script : {&lost, &resumed}) {
            script->closeWriteChannel();
            QVERIFY(script->waitForFinished());
        }
        QCOMPARE(readText(path + ".part"_L1), "abcdef");
    }

    void aChangeOfNetworkAloneEndsNothing()
    {
        const auto cluster = open("ada@login1");
        WakeDetector wakings;
        const QSignalSpy woke(&wakings, &WakeDetector::woke);
        wakings.start();
        shell("ip address add 10.9.9.9/32 dev lo");
        waitUntil([&woke] { return !woke.isEmpty(); }, "the change to be noticed");
        QCOMPARE(runOn(*cluster, {.program = "sleep", .arguments = {"8"}}).exit.kind, Exit::Kind::Exited);
    }

    void sleepIsNoticed()
    {
        WakeDetector wakings;
        const QSignalSpy woke(&wakings, &WakeDetector::woke);
        wakings.start();
        QThread::sleep(6s);
        waitUntil([&woke] { return !woke.isEmpty(); }, "the waking");
    }

    void theWindowComesBackWithItsWizardAndReportsARestart()
    {
        Link link;
        Screen screen;
        screen.connectTo(link.site("ada"));
        screen.click("newEnvironment");
        screen.fill("name", "half-filled");
        const QList<Activity> &commands = screen.window().dashboard()->cluster().activity().entries();
        waitUntil([&commands] { return findBy(commands, &Activity::program, "cat").exit.has_value(); },
                  "the first boot's mark");

        shell(u"mount --bind %1 /proc/sys/kernel/random/boot_id"_s.arg(writeFile("/tmp/boot", "another\n")));
        link.cut();
        screen.waitFor("Cloister keeps trying");
        screen.waitFor("login1 has restarted");
        screen.waitFor("half-filled");
        screen.click("noticeAction");
        screen.waitForNo("has restarted");
    }
};

CLOISTER_ADD_TEST(ReconnectionTest)
#include "ReconnectionTest.moc"
