#include "remote/system/Sockets.h"
#include "remote/vnc/VncClient.h"
#include "support/Apps.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "support/VirtualDisplay.h"
#include "widgets/desktop/DesktopView.h"
#include "widgets/window/Dashboard.h"

#include <QClipboard>
#include <QMimeData>
#include <QScopeGuard>
#include <QSignalSpy>

using namespace cloister;
using namespace cloister::test;

namespace {

QString appFolder()
{
    return shell("echo /tmp/cloister-app-*");
}

// Behind the viewer's back. While jwm starts a program, its child has the same name.
QString onDisplay(const QString &line)
{
    return shellMeanwhile(
        uR"(export $(tr '\0' '\n' </proc/$(pgrep -ou ada -x jwm)/environ | grep -E '^(DISPLAY|XAUTHORITY)='); )"_s
        + line);
}

QSize desktopSize()
{
    const QStringList size = splitWords(onDisplay("xdotool getdisplaygeometry"));
    return {size.value(0).toInt(), size.value(1).toInt()};
}

DesktopView *startDesktop(Screen &screen, const QString &place)
{
    screen.connectTo("ada@test");
    screen.goTo("Apps");
    screen.click("start-desktop");
    screen.waitFor("On vis1 — Load");
    screen.choose("place", place);
    screen.click("run");
    return screen.find<DesktopView>();
}

// Exactly, so JPEG must have been followed by a sharp picture.
void waitForColour(DesktopView *view, const QColor &colour)
{
    waitUntil(
        [&] {
            return runProgram("pgrep", {"-x", "jwm"}).exit.succeeded() && desktopSize() == view->size()
                   && view->grab().toImage().pixelColor(view->rect().center()) == colour;
        },
        "the terminal");
}

void sendLetter(DesktopView *view, QChar letter)
{
    for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
        QKeyEvent event(type, letter.toUpper().unicode(), Qt::NoModifier, letter);
        QApplication::sendEvent(view, &event);
    }
}

// Types the end of a command into the desktop's terminal, and gives what that prints.
QString run(DesktopView *view, const QString &line, bool takesFocus = true)
{
    if (takesFocus)
        view->setFocus();
    shell("rm -f /users/ada/printed");
    QTest::keyClicks(view, line + " >~/printing; mv ~/printing ~/printed\r"_L1);
    waitUntil([] { return QFile::exists("/users/ada/printed"); }, line);
    return readText("/users/ada/printed").trimmed();
}

// As a viewer of the user's own would connect.
void verifyPasswordLetsIn(const QUrl &link, const QString &password)
{
    for (const QString &given : {u"mistaken"_s, password}) {
        auto socket =
            os::connectTcp(valueOf(os::tcpAddresses(link.host(), link.port())).first(), QDeadlineTimer(60s), false);
        QVERIFY(socket);
        const VncClient client(std::move(*socket), given, std::make_shared<DesktopPicture>());
        const QSignalSpy ended(&client, &VncClient::ended);
        waitUntil([&] { return client.isConnected() || !ended.isEmpty(); }, "the login");
        QCOMPARE(client.isConnected(), given == password);
    }
}

} // namespace

class LiveDesktopTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        writeFile(".config/cloister/apps/gears.json", R"({"format_version": 1, "name": "Gears", "kind": "graphical",
            "start": "echo $DISPLAY $VGL_DISPLAY >~/gears-had; glxgears"})");
        writeFile(".config/cloister/apps/fragile.json", R"({"format_version": 1, "name": "Fragile", "kind": "graphical",
            "start": "until [ -e ~/crash ]; do sleep 0.1; done; echo libGL.so.1 is missing; exit 3"})");
        setUpLogin();
        writeFile("/users/ada/bin/xterm", "#!/bin/sh\nexec /usr/bin/xterm -maximized -bg '#204080'\n");
        shell("chmod -R a+rx /users/ada/bin; echo 'PATH=~/bin:$PATH' >>/users/ada/.profile");
    }

    void cleanup()
    {
        cancelAllJobs();
        if (QTest::currentTestFailed())
            runProgram("pkill", {"-u", "ada"}); // A desktop on a host would fail all later tests
        verifyNothingIsLeftOf("ada");
    }

    void aDesktopInAJobTakesKeysClipboardAndSizesAndComesBack()
    {
        Screen screen;
        DesktopView *view = startDesktop(screen, {});
        waitForColour(view, "#204080");
        screen.waitFor("3D is drawn in software (llvmpipe)");
        screen.waitFor("min left");
        QCOMPARE(run(view, "echo $SLURM_JOB_ID $CUDA_VISIBLE_DEVICES"), shell("squeue -h -o %i") + " 0"_L1);

        // As a German and a Russian keyboard give them, and then an input method.
        QTest::keyClicks(view, "echo Ab{@");
        for (const QChar letter : u"äЖ€"_s)
            sendLetter(view, letter);
        QInputMethodEvent composed;
        composed.setCommitString(u"é日"_s);
        QApplication::sendEvent(view, &composed);
        QCOMPARE(run(view, {}), u"Ab{@äЖ€é日"_s);

        verifyNoKeySticks(screen, view);
        verifyClipboard(screen, view);

        screen.window().resize(screen.window().size() + QSize(123, 45));
        waitUntil([view] { return desktopSize() == view->size(); }, "the desktop to follow the window");
        screen.click("ownWindow");
        waitUntil([&] { return view->window() != &screen.window() && desktopSize() == view->size(); },
                  "its own window");
        QTest::keyClick(view, Qt::Key_Return, Qt::ControlModifier | Qt::AltModifier);
        waitUntil([view] { return view->window()->isFullScreen() && desktopSize() == view->size(); }, "full screen");
        view->window()->close();
        screen.window().activateWindow();
        screen.click("openApp");
        QCOMPARE(screen.find<DesktopView>(), view);

        const QString terminal = shell("pgrep -u ada -x xterm");
        cutConnectionsOf("ada");
        screen.waitFor("The desktop is still running");
        waitForColour(view, "#204080");
        QCOMPARE(run(view, "echo $PPID"), terminal);
    }

    void onAVisualisationNodeItIsPrivateAndWarnsBeforeItEnds()
    {
        Screen screen;
        DesktopView *view = startDesktop(screen, "host:vis1");
        waitForColour(view, "#204080");
        screen.waitFor("Ends after 8 h without use");
        QCOMPARE(run(view, "hostname"), "vis1");
        verifyMouse(view);

        QCOMPARE(portsOf("ada"), QStringList());
        const auto failsForBob = [](const QString &line) {
            return !runProgram("runuser", {"-u", "bob", "--", "bash", "-c", line}).exit.succeeded();
        };
        QVERIFY(failsForBob("xdpyinfo -display "_L1 + run(view, "echo $DISPLAY")));
        QVERIFY(failsForBob("socat /dev/null UNIX:"_L1 + appFolder() + "/socket"_L1));
        QVERIFY(!shell("ps -ww -e -o args").contains(shell("head -c 8 "_L1 + appFolder() + "/secret"_L1)));

        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(writeFile("mesh.vtk", "dropped"))});
        QDragEnterEvent enter({50, 50}, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, {});
        QDropEvent drop({50, 50}, Qt::CopyAction | Qt::MoveAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(view->parentWidget(), &enter);
        QApplication::sendEvent(view->parentWidget(), &drop);
        waitUntil([] { return shell("cat /users/ada/mesh.vtk 2>/dev/null || true") == u"dropped"; }, "the upload");

        const auto leaveUnused = [](Seconds time) {
            shell(u"touch -d '%1 seconds ago' %2/about"_s.arg(QString::number(time.count()), appFolder()));
        };
        leaveUnused(8h - 10min);
        screen.waitFor("Nobody has used this desktop");
        QTest::keyClick(view, Qt::Key_Shift);
        screen.waitForNo("Nobody has used this desktop");
        leaveUnused(8h - 8s); // The window must hear of it before the desktop ends
        screen.waitFor("Nobody had used it for a long time");
        screen.waitForNo("Your apps");
    }

    void turboVncAndVirtualGlAreUsedWhereTheyAre()
    {
        shell("mkdir -p /opt/{TurboVNC,VirtualGL}; ln -s /opt/site/bin/turbovnc /opt/TurboVNC/bin; ln -s "
              "/opt/site/bin/virtualgl /opt/VirtualGL/bin");
        const auto removal = qScopeGuard([] { shell("rm -r /opt/TurboVNC /opt/VirtualGL"); });
        VERIFY_CONTAINS(cloisterPrints({"doctor", "ada@test"}),
                        "vis1 has /opt/TurboVNC/bin/Xvnc, /usr/bin/jwm and VirtualGL");

        ServedLink gears({"app", "ada@test", "gears", "--run"});
        QCOMPARE(gears.link.scheme(), "vnc");
        VERIFY_CONTAINS(gears.notes(), "3D is drawn by Tesla V100-SXM2-32GB.");
        waitUntil([] { return shell("cat /users/ada/gears-had 2>/dev/null || true").endsWith(" egl"_L1); },
                  "the program");
        QVERIFY(std::ranges::all_of(
            portsOf("ada"), [](const QString &port) { return port.startsWith(u"127.") || port.startsWith(u"[::1]"); }));
        verifyPasswordLetsIn(gears.link, readText(gears.notes().section("password is in "_L1, 1).trimmed()).trimmed());
        shell("pkill -u ada glxgears");
        QCOMPARE(gears.awaitEnd(), 0);

        // A job with no GPU must not draw on someone else's.
        ServedLink without({"app", "ada@test", "gears", "--gpus", "0", "--run"});
        VERIFY_CONTAINS(without.notes(), "3D is drawn in software");
    }

    void aProgramThatCrashesSaysWhy()
    {
        ServedLink fragile({"app", "ada@test", "fragile", "--run"});
        writeFile("/users/ada/crash", "");
        QCOMPARE(fragile.awaitEnd(), 1);
        VERIFY_CONTAINS(fragile.notes(), "Fragile ended with an error.");
        VERIFY_CONTAINS(fragile.notes(), "libGL.so.1 is missing");
    }

    void itDoesWithoutVncpasswd()
    {
        shell("mount --bind /run/cluster/nothing /usr/bin/tigervncpasswd");
        const auto restore = qScopeGuard([] { shell("umount /usr/bin/tigervncpasswd"); });
        ServedLink desktop({"app", "ada@test", "desktop", "--run"});
        verifyPasswordLetsIn(desktop.link, shell("head -c 8 "_L1 + appFolder() + "/secret"_L1));
    }

    void withNoServerItSaysWhatToAskForAndOffersX11()
    {
        shell("mount --bind /run/cluster/nothing /usr/bin/Xtigervnc");
        const auto restore = qScopeGuard([] { shell("umount /usr/bin/Xtigervnc"); });
        VERIFY_CONTAINS(cloisterPrints({"doctor", "ada@test"}), "vis1 has neither TurboVNC nor TigerVNC");
        Screen screen;
        screen.connectTo("ada@test");
        screen.goTo("Apps");
        screen.click("start-desktop");
        screen.choose("place", {});
        screen.click("run");
        screen.waitFor("Ask the administrators to install TurboVNC or TigerVNC");
        screen.waitFor("Use X11");
    }

    void onTheNodeItselfAProgramUsesTheDisplayThatCloisterHas()
    {
        const VirtualDisplay display({});
        const QString site = writeFile("here.json", R"({"format_version": 1, "access": "local", "scheduler": "none"})");
        cloisterPrints({"app", site, "gears", "--run"});
        waitUntil(
            [] {
                return shell("pgrep -x glxgears >/dev/null && cat ~/gears-had || true")
                       == qEnvironmentVariable("DISPLAY");
            },
            "the program");
        QVERIFY(!runProgram("pgrep", {"vnc"}).exit.succeeded());
        shell("pkill -x glxgears");
    }

private:
    static void verifyNoKeySticks(Screen &screen, DesktopView *view)
    {
        const auto heldKeys = [] {
            return onDisplay("python3 " CLOISTER_SOURCES "/tests/cluster/config/held-keys.py");
        };
        QTest::keyPress(view, Qt::Key_Control);
        waitUntil([&] { return heldKeys() != u"0"; }, "the key to go down");
        screen.find("ownWindow")->setFocus();
        waitUntil([&] { return heldKeys() == u"0"; }, "the key to come up");
    }

    static void verifyClipboard(Screen &screen, DesktopView *view)
    {
        const auto remoteText = [] { return onDisplay("timeout 5 xclip -o -selection clipboard 2>/dev/null || true"); };
        const auto copyRemotely = [](const QString &text) {
            onDisplay(u"printf %s %1 | xclip -selection clipboard &>/dev/null"_s.arg(shellQuote(text)));
        };
        screen.find("ownWindow")->setFocus();
        QApplication::clipboard()->setText(u"zwei\nZeilen ✓"_s);
        copyRemotely("while away");
        QCOMPARE(run(view, "echo round trip", false), "round trip");
        QCOMPARE(remoteText(), "while away");
        QCOMPARE(QApplication::clipboard()->text(), u"zwei\nZeilen ✓"_s);

        view->setFocus();
        waitUntil([&] { return remoteText() == u"zwei\nZeilen ✓"; }, "the text to arrive there");
        copyRemotely(u"от\nтуда"_s);
        waitUntil([] { return QApplication::clipboard()->text() == u"от\nтуда"; }, "the text to arrive here");
        shell("pkill xclip || true");
    }

    static void verifyMouse(DesktopView *view)
    {
        QTest::keyClicks(view, "xev -geometry 600x400+0+0 -event button >~/clicks\r");
        waitUntil([] { return !onDisplay("xdotool search --onlyvisible --name 'Event Tester' || true").isEmpty(); },
                  "xev");
        const QPoint at(200, 150);
        for (const Qt::MouseButton button : {Qt::LeftButton, Qt::MiddleButton, Qt::RightButton})
            QTest::mouseClick(view, button, {}, at);
        for (const int angle : {60, 60, -120}) {
            QWheelEvent wheel(at, view->mapToGlobal(at), {}, {0, angle}, {}, {}, Qt::NoScrollPhase, false);
            QApplication::sendEvent(view, &wheel);
        }
        waitUntil(
            [] {
                return shell("grep -A 2 ButtonPress /users/ada/clicks | grep -o 'button [0-9]' | xargs")
                           .remove("button ")
                       == u"1 2 3 4 5";
            },
            "the clicks");
        VERIFY_CONTAINS(readText("/users/ada/clicks"), "root:(200,150)");
        QCOMPARE(view->cursor().shape(), Qt::BitmapCursor);
        shell("pkill -x xev");
        QTest::mouseClick(view, Qt::LeftButton, {}, view->rect().center());
    }
};

CLOISTER_ADD_TEST(LiveDesktopTest)
#include "LiveDesktopTest.moc"
