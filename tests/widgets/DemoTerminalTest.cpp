#include "base/Json.h"
#include "cluster/simulation/DemoControls.h"
#include "store/JobRecords.h"
#include "support/Learner.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/demo/DemoPanel.h"
#include "widgets/window/Dashboard.h"

#include <QComboBox>

using namespace cloister;
using namespace cloister::test;

class DemoTerminalTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { forgetStoredFiles(); }

    void whatIsTypedShowsOnThePagesAndTheReverse()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.goTo("Environments");
        screen.waitFor("torch");
        screen.goTo("Storage");
        screen.waitFor("18.2 of 20 GB");
        openTerminal(screen);
        screen.typeLine("conda create -n typed numpy");
        screen.waitFor("Proceed ([y]/n)?");
        screen.typeLine("y");
        screen.typeLine("rm -r thesis; sbatch -J fromshell train.sh");
        screen.waitFor("Submitted batch job");
        screen.goTo("Environments");
        screen.waitFor("typed");
        screen.goTo("Jobs");
        screen.waitFor("fromshell");
        screen.goTo("Storage");
        screen.waitFor("15.4 of 20 GB");

        runCloister({"env", "demo", "--name", "outside", "--run"});
        screen.goTo("Terminal");
        screen.typeLine("conda env list");
        screen.waitFor("/envs/outside");
    }

    void anInteractiveJobTrainsAndRunsOutOfMemory()
    {
        Screen screen;
        screen.connectTo("demo");
        openTerminal(screen);
        screen.typeLine("srun --gres=gpu:1 -t 2:00:00 --pty bash");
        screen.waitFor("ada@gpu");
        screen.typeLine("python train.py --epochs 100");
        screen.waitFor("Using device: cuda");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_C, Qt::ControlModifier);
        screen.waitFor("KeyboardInterrupt");
        screen.typeLine("demo --speed 20; python train.py --epochs 1 && python train.py --batch-size 4096");
        screen.waitFor("Saved model.pt");
        screen.waitFor("Killed");
        screen.typeLine("exit");
        screen.waitFor("task 0: Out Of Memory");
        screen.goTo("Overview");
        screen.waitFor("bash has failed");
    }

    void aWizardsJobSaysWhyItFailed()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.click("batch");
        screen.fill("command", "python absent.py");
        screen.click("run");
        screen.waitFor("absent.py': [Errno 2] No such file or directory");
    }

    void aKeptShellOutlivesItsTerminal()
    {
        const auto cluster = openWithChoices("demo");
        const QString id =
            valueOf(submitForm(*cluster, {.account = "bddemo01", .partition = "gpu", .detachable = true}));
        const Command attach{.program = "srun",
                             .arguments = {"--jobid="_L1 + id, "--pty", "bash", "-c", "", "enter-job", "attach", ""},
                             .mode = Command::Mode::Terminal};
        const auto isRunningAfter = [&](const QByteArray &keys) {
            QByteArray seen;
            const std::unique_ptr<Process> shell(cluster->connection().start(attach, nullptr));
            connect(shell.get(), &Process::output, this, [&seen](const QByteArray &bytes) { seen += bytes; });
            waitUntil([&seen] { return seen.contains("ada@gpu"); }, "a prompt");
            shell->write(keys);
            shell->stop();
            waitUntil([&shell] { return shell->isFinished(); }, "its end");
            return std::ranges::count(fetch(cluster->myJobs()), id, &Job::id) == 1;
        };
        QVERIFY(isRunningAfter("pwd\r"));
        QVERIFY(!isRunningAfter("exit\r"));
    }

    void theStoragePageClearsAFullHome()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.goTo("Storage");
        screen.waitFor("18.2 of 20 GB");
        runCloister({"demo", "demo", "--scenario", "full-home"});
        screen.waitForNo("18.2 of 20 GB");
        openTerminal(screen);
        screen.typeLine("echo saved > f && cat f f");
        screen.waitFor("Disk quota exceeded");
        screen.goTo("Storage");
        screen.click("whatUsesIt");
        screen.click("cleanCache");
        screen.click("confirm");
        screen.clickTab("Quotas");
        screen.waitFor("of 20 GB");
        screen.goTo("Terminal");
        screen.typeLine("echo saved > f && echo $? from echo");
        screen.waitFor("0 from echo");
    }

    void aResetInTheTerminalForgetsTheJobsRecords()
    {
        Screen screen;
        screen.connectTo("demo");
        const store::JobRecords records(screen.window().dashboard()->cluster().storageKey());
        openTerminal(screen);
        QVERIFY(!screen.text().contains("last:  ("_L1));
        QCOMPARE(errorText(records.saveForm("4765", {})), QString());
        const Job job{.id = "4765"};
        QVERIFY(records.form(job).has_value());
        screen.typeLine("demo --reset");
        waitUntil([&] { return !records.form(job); }, "the record to go");
    }

    void aResetFromAnywhereLeavesTheWalkthrough_data()
    {
        QTest::addColumn<QString>("site");
        QTest::addColumn<QString>("tour");
        QTest::newRow("Slurm") << "demo" << "find-your-way";
        QTest::newRow("OpenShift") << "demo-openshift" << "openshift-ai";
    }

    void aResetFromAnywhereLeavesTheWalkthrough()
    {
        QFETCH(const QString, site);
        QFETCH(const QString, tour);
        Screen screen;
        screen.connectTo(site);
        Learner(screen).start(tour);
        const TourGuide &guide = screen.window().dashboard()->guide();
        QVERIFY(guide.run());
        runCloister({"demo", site, "--reset"});
        waitUntil([&guide] { return !guide.run(); }, "the walkthrough to be left");
    }

    void theIdleWarningComesSoonerAtSpeed()
    {
        Screen screen;
        screen.connectTo("demo");
        runCloister({"demo", "demo", "--scenario", "idle-gpu", "--speed", "100"});
        screen.waitFor("slow-train is not using its GPUs");
    }

    void thePanelFollowsAndChangesTheSettings()
    {
        const auto cluster = open("demo");
        const DemoPanel panel(*cluster);
        auto *scenario = panel.findChild<QComboBox *>("demoScenario");
        waitUntil([scenario] { return scenario->count() == demoScenarioNames().size(); }, "the scenarios");
        QTest::keyClick(scenario, Qt::Key_Down);
        waitUntil([] { return settingsOf("demo")["scenario"] == "full-queue"; }, "the scenario");
        runCloister({"demo", "demo", "--speed", "7"});
        waitUntil([&panel] { return panel.findChild<QComboBox *>("demoSpeed")->currentData() == 7; }, "the speed");
    }

    void theCommandLineControlsEachDemo()
    {
        QCOMPARE(settingsOf("demo")["scenarios"].get<QStringList>(), demoScenarioNames());
        QCOMPARE(settingsOf("demo-openshift")["scenarios"].size(), 1U);
        for (const QString &site : splitWords("demo demo-ipu demo-openshift")) {
            VERIFY_CONTAINS(runCloister({"demo", site, "--speed", "5", "--seed", "9"}).standardOutput,
                            "speed 5, seed 9");
            QCOMPARE(settingsOf(site)["seed"].get<int>(), 9);
        }
        const QStringList workbench{"workbench", "demo-openshift", "--name", "made", "--run"};
        QCOMPARE(runCloister(workbench).exit.status, 0);
        QCOMPARE(runCloister(workbench).exit.status, 1);
        runCloister({"demo", "demo-openshift", "--reset"});
        QCOMPARE(runCloister(workbench).exit.status, 0);

        VERIFY_CONTAINS(runCloister({"demo", "demo-ipu", "--scenario", "full-queue"}).standardError, "has no scenario");
        VERIFY_CONTAINS(runCloister({"demo", "local", "--reset"}).standardError, "is not a simulated site");
        QCOMPARE(runCloister({"demo", "demo", "--speed", "0"}).exit.status, 2);
    }

private:
    static void openTerminal(Screen &screen)
    {
        screen.goTo("Terminal");
        screen.click("stateAction");
        screen.waitFor("ada@login1");
    }

    static Json settingsOf(const QString &site)
    {
        return Json::parse(runCloister({"demo", site, "--json"}).standardOutput.toStdString());
    }
};

CLOISTER_ADD_TEST(DemoTerminalTest)
#include "DemoTerminalTest.moc"
