#include "support/Screen.h"
#include "widgets/terminal/TerminalView.h"

#include <QLineEdit>

using namespace cloister;
using namespace cloister::test;

class LiveWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { setUpLogin(); }
    void cleanup() { cancelAllJobs(); }

    void fromLoginToAGpuPromptAndBack()
    {
        startJob("bob", "-w gpu1 --gres=gpu:4");
        startJob("bob", "-w gpu2 --gres=gpu:1");
        {
            Screen screen;
            screen.connectTo("ada@login1");
            screen.waitFor("V100 free now\n");
            QVERIFY(!screen.isShown("simulated"));

            screen.goTo("Nodes");
            screen.clickTab("Table");
            screen.waitFor(u"gpu2 | Compute | Mixed | 4 × V100 | 3"_s);
            screen.selectRow("gpu3");
            screen.waitFor("<b>bad</b> DIMM");

            screen.click("startJob");
            screen.waitFor(
                "srun -A alpha --partition=gpu --job-name=prototyping --gres=gpu:1 --time=00:20:00 --pty bash");
            screen.click("run");
            screen.waitFor("ada@gpu2");
            screen.typeLine("echo GPU=$CUDA_VISIBLE_DEVICES");
            screen.waitFor("GPU=1");

            screen.goTo("GPUs");
            screen.waitFor("gpu2 GPU 1 | V100 | 21 %");
            QVERIFY(!screen.text().contains("GPU 0"_L1));

            const QString id = shell("squeue -h -u ada -o %i");
            screen.goTo("Jobs");
            screen.selectRow(id);
            screen.click("cancelJob");
            screen.waitFor("scancel "_L1 + id);
            QCOMPARE(jobField(id, "State"), "RUNNING");
            screen.click("confirm");
            waitForState(id, "CANCELLED");
            screen.goTo("Terminal");
            screen.waitFor("This terminal has ended");

            screen.click("activity");
            screen.waitFor("| done | ");
            VERIFY_CONTAINS(screen.text(), "scancel "_L1 + id);
        }
        waitForNoProcesses("ada");
    }

    void asksAboutANewHostAndForAPasswordAndCode()
    {
        shell("rm ~/.ssh/known_hosts");
        Screen screen;
        screen.fill("host", "otto@login1");
        screen.click("connect");
        screen.waitFor("SHA256:");
        screen.click("accept");
        for (const auto &[question, answer] :
             {std::pair("Password:"_L1, "correct horse"_L1), {"One-time"_L1, "328482"_L1}}) {
            screen.waitFor(question);
            QCOMPARE(screen.find<QLineEdit>("answer")->echoMode(), QLineEdit::Password);
            screen.fill("answer", answer);
            screen.click("accept");
        }
        screen.waitFor("otto@login1");
        screen.find("overview");
    }

    void fullScreenProgramsWork()
    {
        Screen screen;
        screen.connectTo("ada@test");
        screen.goTo("Terminal");
        screen.click("stateAction");
        screen.waitFor("ada@login1:~$");
        screen.typeLine("vim.tiny -N note.txt");
        screen.waitFor("\n~\n~\n");
        screen.typeLine("ihello");
        QTest::keyClick(screen.find<TerminalView>(), Qt::Key_Escape);
        screen.waitForNo("INSERT");
        screen.typeLine(":wq");
        screen.waitForNo("\n~\n~\n");
        QCOMPARE(readText("/users/ada/note.txt"), "hello\n\n");

        // An answer to one of vim's questions may have come too late for it, and be on the shell's line.
        QTest::keyClick(screen.find<TerminalView>(), Qt::Key_U, Qt::ControlModifier);
        screen.typeLine("htop");
        screen.waitFor("F10Quit");
        QTest::keyClick(screen.find<TerminalView>(), Qt::Key_F10);
        screen.waitForNo("F10Quit");
    }

    void aLostConnectionKeepsTheFiguresAndOffersToSignIn()
    {
        Screen screen;
        // With a passphrase, it waits for the user to log in again.
        shell("install -m 600 /run/cluster/keys/locked ~/.ssh/id_ed25519");
        screen.window().setPrompter([](const Prompt &, const auto &reply) { reply(QStringList{"open sesame"}); });
        screen.connectTo("bob@test");
        screen.waitFor("V100 free now");
        cutConnectionsOf("bob");
        screen.waitFor("no longer being updated");
        VERIFY_CONTAINS(screen.text(), "V100 free now");
        screen.click("noticeAction");
        screen.waitForNo("no longer being updated");
        const QString id = startJob("bob", "-J afterwards");
        screen.click("refresh");
        screen.waitFor(id + " afterwards"_L1);
    }
};

CLOISTER_ADD_TEST(LiveWindowTest)
#include "LiveWindowTest.moc"
