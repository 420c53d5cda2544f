#include "base/Json.h"
#include "remote/route/PrivatePort.h"
#include "support/Apps.h"
#include "support/Browser.h"
#include "support/Link.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/window/Dashboard.h"

#include <QClipboard>
#include <QScopeGuard>
#include <QTcpSocket>

using namespace cloister;
using namespace cloister::test;

namespace {

void writeApp(const QString &id, Json fields)
{
    fields.update({{"format_version", 1}, {"name", id}});
    writeFile(u".config/cloister/apps/%1.json"_s.arg(id), QByteArray::fromStdString(fields.dump()));
}

} // namespace

class LiveRouteTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        writeApp("toy", {{"start", R"(exec /opt/site/bin/toy-app "$APP_SOCKET")"},
                         {"fields", {{{"name", "note"}}, {{"name", "data"}, {"path", true}, {"default", "~/data"}}}}});
        setUpLogin();
    }

    void cleanup()
    {
        cancelAllJobs();
        verifyNothingIsLeftOf("ada");
    }

    void carriesEverythingOnOneStep_data()
    {
        QTest::addColumn<QString>("site");
        QTest::addColumn<QByteArray>("client");
        QTest::newRow("libssh2") << "ada@test" << QByteArray("libssh2");
        QTest::newRow("the system's ssh, and a noisy csh") << "tess@test" << QByteArray("openssh");
    }

    void carriesEverythingOnOneStep()
    {
        QFETCH(const QString, site);
        QFETCH(const QByteArray, client);
        qputenv("CLOISTER_SSH", client);
        const auto reset = qScopeGuard([] { qunsetenv("CLOISTER_SSH"); });
        ServedLink app({"app", site, "toy", "--run"});
        const QString link = app.link.toString();
        VERIFY_CONTAINS(httpGet(app.link), "toy on gpu1");

        // A reader that has stalled must hold up nobody else.
        QTcpSocket stalled;
        stalled.setReadBufferSize(1);
        stalled.connectToHost(app.link.host(), quint16(app.link.port()));
        stalled.write("GET /megabytes/100000 HTTP/1.1\r\n\r\n");
        QVERIFY(stalled.waitForReadyRead());
        QCOMPARE(shell(u"for i in {1..50}; do curl -s %1crowd & done | grep -c 'all here'"_s.arg(link)), "50");
        shell(
            u"head -c 12000001 /dev/urandom >~/sent; curl -sf -H Expect: --data-binary @$HOME/sent %1 | cmp - ~/sent"_s
                .arg(link));
        // A client may say that it has finished sending, and still wait for its answer.
        VERIFY_CONTAINS(shell(uR"(printf 'GET / HTTP/1.0\r\n\r\n' | socat -t 60 - TCP:%1)"_s.arg(app.link.authority())),
                        "toy on");
        QCOMPARE(appSteps(), QStringList{app.place + ".0 cloister-app"_L1});

        QCOMPARE(app.interrupt(), 0);
        VERIFY_CONTAINS(app.notes(), "is still running");
        waitUntil([] { return appSteps().isEmpty(); }, "the relay to end");
        const ServedLink again({"app", site, "toy", "--job", app.place, "--run"});
        QCOMPARE(again.link, app.link);
    }

    void anotherUserIsRefusedEverywhere()
    {
        const ServedLink app(
            {"app", "ada@test", "toy", "--set", "note=hush-4711", "--job", startJob("ada", ""), "--run"});
        const auto curlAs = [](const QString &user, const QString &words) {
            return runProgram("runuser", splitWords(u"-u %1 -- curl -s %2"_s.arg(user, words))).standardOutput;
        };
        const QString socket = "--unix-socket %1 http://localhost/"_L1.arg(shell("echo /tmp/cloister-app-*/socket"));
        VERIFY_CONTAINS(curlAs("ada", socket), "toy on");
        QCOMPARE(curlAs("bob", socket), "");
        QCOMPARE(curlAs("bob", app.link.toString()), "");
        QCOMPARE(portsOf("ada"), QStringList());
        QCOMPARE(shell("stat -c %a /users/ada/.cache/cloister/apps/*.log"), "600");
        QVERIFY(!shell("ps -ww -e -o user,args | grep ^ada").contains("hush-4711"_L1));

        VERIFY_CONTAINS(httpGet(app.link, "Host: rebound.example.org"), " 403 ");
        VERIFY_CONTAINS(httpGet(app.link, "Host: localhost:1\r\nOrigin: http://localhost:2"), " 403 ");
        VERIFY_CONTAINS(httpGet(app.link, "Host: localhost:1\r\nOrigin: http://localhost:1"), " 200 ");
    }

    // The kernel shows a socket that its owner has closed as root's.
    void aConnectionThatWasClosedAtOnceIsNobodys()
    {
        int admitted = 0;
        PrivatePort port([&admitted](std::unique_ptr<NonBlockingSocket>) { ++admitted; });
        asUser("bob", u"echo hello >/dev/tcp/127.0.0.1/%1"_s.arg(valueOf(port.open({}))));
        QTcpSocket own;
        own.connectToHost(QHostAddress::LocalHost, port.serverPort());
        waitUntil([&] { return own.state() == QAbstractSocket::UnconnectedState; }, "both to be dealt with");
        QCOMPARE(admitted, 1);
    }

    void besideAJobItHasTheJobsGpusAndTheUsersText()
    {
        const QString id = startJob("ada", "--gres=gpu:2 --chdir=/tmp");
        const QString note = u"it's $(touch /tmp/ran) `id` \"é\" \\"_s;
        const QStringList command{"app", "ada@test", "toy", "--job", id, "--set", "note="_L1 + note, "--run"};
        ServedLink app(command);
        QCOMPARE(app.place, id);
        VERIFY_CONTAINS(httpGet(app.link), "toy on gpu1 in /tmp");
        QVERIFY(httpGet(app.at("/variable/note")).endsWith(note));
        QVERIFY(httpGet(app.at("/variable/data")).endsWith("\n/users/ada/data"_L1));
        QVERIFY(httpGet(app.at("/variable/CUDA_VISIBLE_DEVICES")).endsWith("\n0,1"_L1));
        // Ctrl-C must work in the terminals of an app.
        QCOMPARE(shell("awk '/^SigIgn/ { print $2 }' /proc/$(pgrep -u ada -f toy-app)/status").toULongLong(nullptr, 16)
                     & 0b110,
                 0);

        const QString process = shell("pgrep -u ada -f toy-app");
        app.kill();
        ServedLink again(command);
        QCOMPARE(again.link, app.link);
        QCOMPARE(shell("pgrep -u ada -f toy-app"), process);
        cloisterPrints({"app", "ada@test", "toy", "--job", id, "--stop"});
        QCOMPARE(again.awaitEnd(), 0);
        waitUntil([] { return appSteps().isEmpty(); }, "its steps to end");
        QCOMPARE(jobField(id, "State"), "RUNNING");
    }

    void onAHostItEndsWithCtrlC_data()
    {
        QTest::addColumn<QStringList>("words");
        QTest::newRow("a visualisation node") << splitWords("ada@test toy --on vis1");
        QTest::newRow("a host with no scheduler") << QStringList{
            writeFile("bare.json", R"({"format_version": 1, "host": "ada@vis1", "scheduler": "none"})"), "toy"};
    }

    void onAHostItEndsWithCtrlC()
    {
        QFETCH(const QStringList, words);
        ServedLink app(QStringList{"app"} + words + QStringList{"--run"});
        QCOMPARE(app.place, "vis1");
        VERIFY_CONTAINS(httpGet(app.link), "toy on vis1");
        QCOMPARE(app.interrupt(), 0);
    }

    void stopTakesOnlyTheOneThatItNames()
    {
        const auto toyIn = [](const QString &folder, const QString &verb) {
            return splitWords(u"app ada@test toy --on vis1 --folder %1 %2"_s.arg(folder, verb));
        };
        ServedLink first(toyIn("/users/ada", "--run"));
        ServedLink second(toyIn("/tmp", "--run"));
        VERIFY_CONTAINS(cloisterRefuses(toyIn("/", "--stop")), "more than once");
        cloisterPrints(toyIn("/tmp", "--stop"));
        QCOMPARE(second.awaitEnd(), 0);
        VERIFY_CONTAINS(httpGet(first.link), "in /users/ada");
        QCOMPARE(first.interrupt(), 0);
    }

    void aClosedTerminalStopsItAndWhatItLeftBehind()
    {
        writeApp("untidy", {{"start", R"(setsid sleep 600 & exec /opt/site/bin/toy-app "$APP_SOCKET")"}});
        ServedLink app({"app", "ada@test", "untidy", "--on", "vis1", "--run"});
        shell("pkill -HUP -x cloister");
        QCOMPARE(app.awaitEnd(), 0);
    }

    void aCancelledJobEndsTheCommandWithoutAComplaint()
    {
        ServedLink app({"app", "ada@test", "toy", "--job", startJob("ada", ""), "--run"});
        cancelAllJobs();
        QCOMPARE(app.awaitEnd(), 0);
        VERIFY_CONTAINS(app.notes(), "has ended");
    }

    void anAppThatNeedsAPortGetsASecret()
    {
        writeApp("ported", {{"start", R"(/opt/site/bin/toy-app 127.0.0.1 "$APP_PORT" "$APP_DIR/secret")"},
                            {"listens", "port"},
                            {"open", "/?key={secret}"}});
        ServedLink app({"app", "ada@test", "ported", "--run"});
        QCOMPARE(app.link.query(), "open");
        VERIFY_CONTAINS(httpGet(addressBehind(app.link)), "toy on gpu1");
        VERIFY_CONTAINS(httpGet(QUrl("http://"_L1 + portsOf("ada").value(0) + u'/')), " 403 ");
        shell("scancel "_L1 + app.place);
        QCOMPARE(app.awaitEnd(), 0);
    }

    void anAppThatFailsSaysWhyAndHoldsNoGpu_data()
    {
        QTest::addColumn<QString>("start");
        QTest::addColumn<QStringList>("place");
        QTest::addColumn<QString>("said");
        QTest::newRow("it crashes") << "echo no such model >&2; exit 3" << QStringList()
                                    << "did not start.\nno such model";
        QTest::newRow("it crashes on a host")
            << "sleep 1; nonesuch" << QStringList{"--on", "vis1"} << "nonesuch: command not found";
        QTest::newRow("it never listens") << "sleep 600" << QStringList() << "must listen on $APP_SOCKET";
        QTest::newRow("it never gets ready")
            << R"(/opt/site/bin/toy-app "$APP_SOCKET")" << QStringList() << "HTTP status 404";
    }

    void anAppThatFailsSaysWhyAndHoldsNoGpu()
    {
        QFETCH(const QString, start);
        QFETCH(const QStringList, place);
        QFETCH(const QString, said);
        writeApp("broken", {{"start", start}, {"ready", {{"path", "/missing"}, {"within", "6s"}}}});
        VERIFY_CONTAINS(cloisterRefuses(QStringList{"app", "ada@test", "broken", "--run"} + place), said);
        waitUntil([] { return shell("squeue -h").isEmpty(); }, "its job to end");
    }

    void wrongPlacesAreRefused()
    {
        const auto refusal = [](const QString &line) { return cloisterRefuses(splitWords(line)); };
        VERIFY_CONTAINS(refusal("app ada@test toy --run --job "_L1 + startJob("bob", "")), "You have no running job");
        VERIFY_CONTAINS(refusal("app ada@test toy --run --job "_L1 + submit("ada", "--hold")), "has not started yet");
        VERIFY_CONTAINS(refusal("app ada@test toy --run --on gpu1"), "you need a job to work there");
        VERIFY_CONTAINS(refusal("app ada@test toy --run --on nowhere"), "could not reach nowhere");
        VERIFY_CONTAINS(refusal("app ada@test toy --on vis1 --gpus 2"), "--gpus: This is only for an app in a new job");
        VERIFY_CONTAINS(refusal("app max@test toy --run --on vis1"), "does not allow port forwarding");
        VERIFY_CONTAINS(refusal("forward max@test --port 80 --job "_L1 + startJob("max", "")),
                        "does not allow port forwarding");
        QCOMPARE(appSteps(), QStringList());
    }

    void onlyTheUsersOwnPortsAreForwarded()
    {
        const QString id =
            startJob("ada", "", "/opt/site/bin/toy-app 127.0.0.1 8050 & /opt/site/bin/toy-app 0.0.0.0 8051");
        startJob("bob", "", "/opt/site/bin/toy-app 127.0.0.1 8052");
        waitUntil([] { return portsOf("ada").size() == 2 && portsOf("bob").size() == 1; }, "the servers");
        ServedLink inner({"forward", "ada@test", "--job", id, "--port", "8050"});
        VERIFY_CONTAINS(httpGet(inner.link), "toy on");
        const auto answerTo = [&inner](const QString &header) {
            return shell(u"curl -s -H '%1' %2"_s.arg(header, inner.link.toString()));
        };
        VERIFY_CONTAINS(answerTo("Host: elsewhere.example"), "other web sites");
        VERIFY_CONTAINS(answerTo("Origin: https://elsewhere.example"), "other web sites");
        VERIFY_CONTAINS(answerTo("Origin: http://localhost:3000"), "toy on");
        VERIFY_CONTAINS(inner.notes(), "Other users of that node can connect");
        QVERIFY(!runProgram("runuser", {"-u", "bob", "--", "curl", inner.link.toString()}).exit.succeeded());
        const QString refusal = cloisterRefuses({"forward", "ada@test", "--job", id, "--port", "8052"});
        VERIFY_CONTAINS(refusal, "No program of yours is listening on port 8052");
        VERIFY_CONTAINS(refusal, "8051 (python3 toy-app 0.0.0.0 8051)");

        Browser browser;
        Screen screen;
        screen.connectTo("ada@test");
        screen.window().dashboard()->showPage("job", id);
        screen.pick("waysIn", "Forward a port");
        screen.waitFor("Anyone on the cluster can connect");
        screen.click("openPort");
        VERIFY_CONTAINS(httpGet(browser.nextAddress()), "toy on");
        screen.click("closePorts");
        screen.goTo("Apps");
        screen.waitFor("Port 8050");
        screen.click("stopApp");
        waitUntil([] { return appSteps().size() == 1; }, "the window's relay to end");
    }

    void theWindowStartsFindsAndStopsAnAppBesideAJob()
    {
        const QString id = startJob("ada", "--gres=gpu:1");
        Browser browser;
        QUrl address;
        {
            Screen screen;
            screen.connectTo("ada@test");
            screen.goTo("Apps");
            screen.click("start-toy");
            screen.waitFor("#SBATCH --comment=cloister-toy");
            screen.choose("place", "job:"_L1 + id);
            screen.fill("toy.note", "from the window");
            screen.waitForNo("#SBATCH");
            screen.click("run");
            address = browser.nextAddress();
            VERIFY_CONTAINS(httpGet(address.resolved(QUrl("/variable/note"))), "from the window");
        }
        Screen screen;
        screen.connectTo("ada@test");
        screen.goTo("Apps");
        screen.waitFor("Ready");
        screen.waitFor("GPU use");
        screen.click("copyLink");
        screen.waitFor("The link is copied");
        QCOMPARE(QApplication::clipboard()->text(), address.toString());
        VERIFY_CONTAINS(httpGet(address), "toy on");
        screen.click("appLog");
        screen.waitFor("\"GET /variable/note HTTP/1.0\"");
        screen.click("closeLog");
        screen.click("stopApp");
        screen.click("confirm");
        screen.waitForNo("Your apps");
        waitUntil([] { return appSteps().isEmpty(); }, "its steps to end");
    }

    void anOpenWindowFindsWhatTheCommandLineStarts()
    {
        const QString id = startJob("ada", "");
        Screen screen;
        screen.connectTo("ada@test");
        screen.goTo("Apps");
        screen.waitFor("Start an app");
        ServedLink app({"app", "ada@test", "toy", "--job", id, "--run"});
        screen.press(Qt::Key_F5);
        screen.waitFor("Ready");
    }

    void aSilentLinkLeavesNoRelayAndTheLinkRecovers()
    {
        Link link;
        ServedLink app({"app", link.site("ada"), "toy", "--account", "alpha", "--run"});
        const QStringList first = appSteps();
        link.stall();
        waitUntil([&first] { return !appSteps().contains(first.value(0)); }, "the first relay to end");
        waitUntil([&app] { return httpGet(app.link).contains("toy on"_L1); }, "the same link to work");
        QCOMPARE(appSteps().size(), 1);
        link.cut();
        runProgram("pkill", {"-KILL", "-u", "ada", "sshd"}); // The stalled link's may be left
    }

    void itNeedsNothingButSrun()
    {
        become("no-home-on-nodes export-none");
        shell("pkill -f 'ListenAddress=gpu1'");
        const ServedLink app({"app", "ada@test", "toy", "--job", startJob("ada", "--chdir=/tmp -w gpu1"), "--run"});
        VERIFY_CONTAINS(httpGet(app.link), "toy on gpu1");
    }
};

CLOISTER_ADD_TEST(LiveRouteTest)
#include "LiveRouteTest.moc"
