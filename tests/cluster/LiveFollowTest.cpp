#include "base/Text.h"
#include "cluster/jobs/JobEfficiency.h"
#include "cluster/jobs/JobLog.h"
#include "cluster/wording/Wording.h"
#include "support/Clusters.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "support/VirtualDisplay.h"

#include <QClipboard>
#include <QDir>
#include <QFile>
#include <QProcess>

using namespace cloister;
using namespace cloister::test;

namespace {

void openJob(Screen &screen, const QString &id)
{
    screen.goTo("Jobs");
    screen.clickTab("Mine");
    screen.click("refresh");
    screen.selectRow(id);
    screen.click("openJob");
}

} // namespace

class LiveFollowTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        setUpLogin();
        shell("rm -f ~/.config/cloister/job-forms.json");
    }
    void cleanup() { cancelAllJobs(); }

    void aHugeLogOpensAtItsEndAndIsFollowed()
    {
        asUser("ada", "truncate -s 5G big.log; echo; echo the end so far >>big.log");
        const QString id = startJob(
            "ada", "-o big.log --open-mode=append -e big.err",
            R"(echo oops >&2; until [ -e go ]; do sleep 0.2; done; printf ' 10%%\r 50%%\r100%%\nfinished\n'; exit 3)");
        Screen screen;
        screen.connectTo("ada@test");
        openJob(screen, id);
        screen.waitFor("the end so far");
        asUser("ada", "touch go");
        screen.waitFor("the end so far\n100%\nfinished");
        screen.clickTab("Errors");
        screen.waitFor("oops");

        waitForState(id, "FAILED");
        screen.click("refresh");
        screen.waitFor("Exit code 3.");
        screen.goTo("Overview");
        screen.waitFor("My jobs");
        QVERIFY2(!screen.text().contains("has failed"_L1), "a failure that was seen on the job's page is not news");
    }

    void anArrayIsOneRowThatCanBeHeldReleasedAndReadByTask()
    {
        const QString id = submit("ada", "--array=1-3 --begin=now+1hour", "echo task $SLURM_ARRAY_TASK_ID");
        Screen screen;
        screen.connectTo("ada@test");
        screen.goTo("Jobs");
        screen.waitFor(id + " (3 tasks)"_L1);
        screen.selectRow(id);
        screen.click("holdJob");
        screen.click("confirm");
        screen.waitFor("held by you");
        shell(u"scontrol update job=%1 StartTime=now"_s.arg(id));
        screen.click("releaseJob");
        screen.click("confirm");
        screen.waitFor("Nothing is running");

        screen.clickTab("History");
        screen.selectRow(id);
        screen.click("openJob");
        screen.waitFor("2 | Completed");
        screen.clickTab("Output");
        screen.choose("task", id + "_2"_L1);
        screen.waitFor("task 2");
    }

    void aJobThatTheControllerHasForgottenStillShowsItsLogAndUse()
    {
        const QString id = submit(
            "ada", "-c 2 --mem=1G -o 'out-%j.txt'",
            "python3 -c 'x = b\"x\" * 300_000_000\nwhile __import__(\"time\").process_time() < 4: pass'; echo done");
        waitForState(id, "COMPLETED");
        const auto cluster = open("ada@test");
        Job job;
        waitUntil([&] { return (job = findBy(fetch(cluster->history()), &Job::id, id)).hasEnded() && job.peakMemory; },
                  "accounting");
        QVERIFY2(job.cpuTime >= 3s && job.cpuTime < 8s, qPrintable(QString::number(valueOf(job.cpuTime).count())));
        QVERIFY2(memoryEfficiency(job) > 0.25 && memoryEfficiency(job) < 0.4, qPrintable(sizeText(job.peakMemory)));
        QCOMPARE(fetch(cluster->fairShares()).size(), 2);

        writeFile(switches + "forget"_L1, {});
        const auto logs = resultOf(findJobLogs(*cluster, job, qApp));
        QFile::remove(switches + "forget"_L1);
        QCOMPARE(valueOf(logs).output, u"/users/ada/out-%1.txt"_s.arg(id));
    }

    void readingsAreKeptAndAJobFromElsewhereRunsAgain()
    {
        const QString id = startJob("ada", "-w gpu1 --gres=gpu:1 -t 11 -J elsewhere");
        {
            Screen screen;
            screen.connectTo("ada@test");
            screen.waitFor("10 % busy");

            openJob(screen, id);
            screen.click("runAgain");
            screen.waitFor("#SBATCH --job-name=elsewhere\n");
            VERIFY_CONTAINS(screen.text(), "#SBATCH --gres=gpu:1\n");
            VERIFY_CONTAINS(screen.text(), "\nsleep 600");
        }
        cancelAllJobs();
        Screen screen;
        screen.connectTo("ada@test");
        screen.goTo("Jobs");
        screen.clickTab("History");
        screen.selectRow(id);
        screen.click("openJob");
        screen.waitFor("elsewhere");
        screen.clickTab("Charts");
        screen.waitFor("gpu1 GPU 0 | V100 | 10 %");
    }

    void aKeptShellOutlivesItsConnection()
    {
        {
            Screen screen;
            screen.connectTo("ada@test");
            screen.click("startJob");
            screen.click("detachable");
            screen.click("run");
            screen.waitFor("/nobackup/projects/alpha/ada$");
            screen.typeLine("secret=$((6 * 7)); echo set$secret");
            screen.waitFor("set42");
            cutConnectionsOf("ada");
            screen.waitFor("no longer being updated");
        }
        const QString id = shell("squeue -h -o %i");
        Screen screen;
        screen.connectTo("ada@test");
        screen.click("openJob");
        screen.waitFor("set42");
        screen.typeLine("echo still$secret $CUDA_VISIBLE_DEVICES");
        screen.waitFor("still42 0");
        screen.typeLine("exit");
        waitForState(id, "COMPLETED");
    }

    void aKeptShellThatCannotBeSetUpSaysWhy()
    {
        Screen screen;
        screen.connectTo("ada@test");
        screen.click("startJob");
        screen.click("detachable");
        screen.click("moreOptions");
        screen.fill("modules", "nosuch/1.0");
        screen.waitFor("does not list nosuch/1.0");
        screen.click("run");
        screen.waitFor("Lmod has detected");
    }

    void terminalsOpenInAJobAndOnAVisualisationNode()
    {
        const QString id = startJob("ada", "-w gpu2 --gres=gpu:2");
        Screen screen;
        screen.connectTo("ada@test");
        openJob(screen, id);
        screen.goTo("Terminal");
        screen.pick("newTerminal", "A new shell in job "_L1 + id);
        screen.waitFor("ada@gpu2");
        screen.typeLine("echo $CUDA_VISIBLE_DEVICES $(locale charmap)");
        screen.waitFor("0,1 UTF-8");
        screen.pick("newTerminal", "On vis1");
        screen.waitFor("ada@vis1:");
        QVERIFY(screen.window().close());
        QCOMPARE(jobField(id, "State"), "RUNNING");
    }

    void aGraphicalJobReachesThisDisplay()
    {
        shell("xauth -q add :5 . $(mcookie) 2>&1");
        const VirtualDisplay display({"-auth", QDir::home().filePath(".Xauthority"), "-screen", "0", "654x321x24"});
        VERIFY_CONTAINS(
            runCloister({"job", "ada@test", "--x11", "--run", "--", "xdpyinfo | grep dimensions"}).standardOutput,
            "654x321");
    }

    void withoutAccountingThePageSaysSoAndTheRestWorks()
    {
        for (const char *tool : {"sacct", "sacctmgr", "sshare"})
            writeFile("/opt/site/bin/"_L1 + QLatin1StringView(tool),
                      "#!/bin/sh\necho 'Slurm accounting storage is disabled' >&2; exit 1\n");
        const auto restore = qScopeGuard([] { shell("rm /opt/site/bin/s{acct,acctmgr,share}"); });
        Screen screen;
        screen.connectTo("ada@test");
        screen.goTo("Jobs");
        screen.clickTab("History");
        screen.waitFor("Job history is unavailable");
        screen.click("startJob");
        screen.click("batch");
        screen.fill("command", "echo it ran$((1 + 1))");
        screen.click("run");
        screen.waitFor("it ran2");
        screen.waitFor("Finished without an error");
    }
};

CLOISTER_ADD_TEST(LiveFollowTest)
#include "LiveFollowTest.moc"
