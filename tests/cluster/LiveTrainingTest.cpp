#include "base/Json.h"
#include "base/Text.h"
#include "support/Screen.h"
#include "support/Test.h"

#include <QFile>
#include <QRegularExpression>

using namespace cloister;
using namespace cloister::test;

namespace {

QString runBatch(const QStringList &words)
{
    return cloisterPrints(QStringList{"job", "ada@test", "--kind", "batch", "--folder", "/users/ada", "--run"} + words)
        .trimmed();
}

QString outputOf(const QString &id)
{
    const QString path = u"/users/ada/slurm-%1.out"_s.arg(id);
    return QFile::exists(path) ? readText(path) : QString();
}

// Its forked child stands for a data loader's worker, which must not save.
QString startResumable(const QStringList &options)
{
    writeFile("/users/ada/resume.py", "import os, signal, time\n"
                                      "path = 'checkpoint-' + os.environ['SLURM_JOB_ID']\n"
                                      "runs = os.path.getsize(path) if os.path.exists(path) else 0\n"
                                      "def save(*_):\n"
                                      "    with open(path, 'a') as file: file.write('x')\n"
                                      "    os.write(1, b'saved\\n')\n"
                                      "    os.kill(child, 9)\n"
                                      "    os._exit(0)\n"
                                      "signal.signal(signal.SIGUSR1, save)\n"
                                      "child = os.fork()\n"
                                      "if child: os.write(1, b'resumed from %d\\n' % runs)\n"
                                      "time.sleep(600)\n");
    return runBatch(options + QStringList{"--", "python3", "resume.py"});
}

} // namespace

class LiveTrainingTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }
    void cleanup() { cancelAllJobs(); }

    void twoTorchrunJobsOnTheSameNodesEachGetTheirOwnWorkersAndPort()
    {
        writeFile(
            "/users/ada/ranks.py",
            "import os, time\n"
            "os.write(1, '{RANK}/{WORLD_SIZE} {OMP_NUM_THREADS} {MASTER_PORT}\\n'.format(**os.environ).encode())\n"
            "time.sleep(600)\n");
        QStringList ports;
        for (int job = 0; job < 2; ++job) {
            const QString id =
                runBatch({"--launcher", "torchrun", "--nodes", "2", "--gpus", "2", "--", "python", "ranks.py"});
            waitUntil([&id] { return outputOf(id).count(u'\n') >= 4; }, "four workers");
            QStringList lines = outputOf(id).split(u'\n', Qt::SkipEmptyParts);
            lines.sort();
            ports << lines.first().section(u' ', -1);
            QCOMPARE(lines.join(u','), u"0/4 4 %1,1/4 4 %1,2/4 4 %1,3/4 4 %1"_s.arg(ports.last()));
        }
        QCOMPARE_NE(ports[0], ports[1]);
    }

    void eachTaskOfASweepGetsExactlyItsOwnValues()
    {
        const QStringList values{"two words", "it's", "\"q\"", "$HOME", "$(touch /tmp/ran)", "*"};
        const QString id = runBatch({"--gpus", "0", "--sweep", "text="_L1 + values.join(u','), "--sweep", "seed=1,2",
                                     "--", "printf", "%s|%s", "$text", "$seed"});
        waitUntil([] { return shell("squeue -h").isEmpty(); }, "the tasks to end");
        for (int task = 0; task < 12; ++task)
            QCOMPARE(outputOf(u"%1_%2"_s.arg(id).arg(task)), u"%1|%2"_s.arg(values[task / 2]).arg(task % 2 + 1));
    }

    void aSweepPastTheArrayLimitIsRefusedWithThatNumber()
    {
        const auto sweepOf = [](int tasks) {
            return QStringList{"job",     "ada@test", "--kind",
                               "batch",   "--gpus",   "0",
                               "--check", "--sweep",  "n="_L1 + shell(u"seq -s , %1"_s.arg(tasks)),
                               "--",      "echo $n"};
        };
        VERIFY_CONTAINS(cloisterPrints(sweepOf(1001)), "--array=0-1000");
        VERIFY_CONTAINS(cloisterRefuses(sweepOf(1002)), "1002 tasks, but this cluster allows at most 1001");
    }

    void aMixedArrayShowsItsTrueCountsAndItsFailedTasksRunAgain()
    {
        const QString id =
            runBatch({"--gpus", "0", "--array", "%2", "--sweep", "mode=fail,finish,stay,fail,stay,stay", "--",
                      R"(echo "first"; echo "mode is $mode"; [ $mode != stay ] || sleep 600; [ $mode != fail ])"});
        waitUntil([&id] { return !outputOf(id + "_4"_L1).isEmpty(); }, "the fifth task");
        const QString counts = "2 running, 1 waiting, 1 completed, 2 failed";
        waitUntil([&counts] { return cloisterPrints({"status", "ada@test", "--only", "jobs"}).contains(counts); },
                  counts);

        Screen screen;
        screen.connectTo("ada@test");
        screen.waitFor(counts);
        screen.goTo("Jobs");
        screen.waitFor(counts);
        screen.selectRow(id);
        screen.click("openJob");
        screen.waitFor("3 | fail | Failed");
        screen.waitFor("mode is finish");
        screen.click("runFailedAgain");
        screen.waitFor("#SBATCH --array=0,3%2");
        screen.click("confirm");
        screen.waitFor("Submitted as");
        const QString again = QRegularExpression(R"(Submitted as (\d+))").match(screen.text()).captured(1);
        waitUntil([&again] { return outputOf(again + "_3"_L1).contains("mode is fail"_L1); }, "the task to run again");
        screen.click("noticeAction");
        screen.waitFor(again + " batch: 2 tasks"_L1);
    }

    void aJobThatRunsOutOfTimeSavesResumesAndCountsAsOne()
    {
        const QString id = startResumable({"--time", "1", "--restarts", "1"});
        // This is Slurm's own signal, which comes within half a minute.
        hurryRestart(id);
        waitUntil([&id] { return outputOf(id).contains("resumed from 1"_L1); }, "the second run");
        waitForState(id, "FAILED");
        VERIFY_CONTAINS(outputOf(id), "no restarts left");

        Json jobs;
        waitUntil(
            [&] {
                jobs = Json::parse(cloisterPrints({"history", "ada@test", "--json"}).toStdString()).at("jobs");
                std::erase_if(jobs.get_ref<Json::array_t &>(),
                              [&id](const Json &job) { return job.at("id") != Json(id); });
                return !jobs.empty();
            },
            "accounting");
        QCOMPARE(jobs.size(), 1);
        QCOMPARE(jobs[0].at("restarts").get<int>(), 1);
        QCOMPARE_GT(jobs[0].at("earlier_runs_seconds").get<int>(), 0);
    }

    void everyWorkerOnEveryNodeIsAskedToSaveAndItsLauncherIsNot()
    {
        const QString id = startResumable({"--restarts", "2", "--launcher", "torchrun", "--nodes", "2", "--gpus", "2"});
        waitUntil([&id] { return outputOf(id).count("resumed from 0"_L1) == 4; }, "four workers");
        shell("scancel --batch --signal=USR1 "_L1 + id);
        waitUntil([&id] { return outputOf(id).contains("restart 1 of 2"_L1); }, "the restart");
        QCOMPARE(outputOf(id).count("saved"_L1), 4);

        Screen screen;
        screen.connectTo("ada@test");
        screen.window().showSite(*screen.window().dashboard(), "job", id);
        screen.waitFor("back in the queue for restart 1");
        screen.waitFor("saved");
    }

    void aRankStartedByAnotherIsAskedTooAndTheLinesAfterThemDoNotRun()
    {
        writeFile("/users/ada/pair.py",
                  "import os, signal, subprocess, sys, time\n"
                  "def save(*_):\n"
                  "    os.write(1, b'saved\\n')\n"
                  "    if 'RANK' not in os.environ: other.wait()\n"
                  "    os._exit(0)\n"
                  "signal.signal(signal.SIGUSR1, save)\n"
                  "if 'RANK' in os.environ: os.write(1, b'ready\\n')\n"
                  "else: other = subprocess.Popen([sys.executable, *sys.argv], env=dict(os.environ, RANK='1'))\n"
                  "time.sleep(600)\n");
        const QString id = runBatch({"--gpus", "0", "--restarts", "1", "--sweep", "program=pair.py", "--",
                                     "python3 $program; echo published"})
                           + "_0"_L1;
        waitUntil([&id] { return outputOf(id).contains("ready"_L1); }, "both ranks");
        shell("scancel --batch --signal=USR1 "_L1 + id);
        waitForState(id, "PENDING");
        QCOMPARE(outputOf(id).count("saved"_L1), 2);
        QVERIFY(!outputOf(id).contains("published"_L1));
    }

    void aRestartPutsOnlyItsOwnTaskBackAndNotOneThatFinished()
    {
        const QString id = runBatch(
            {"--gpus", "0", "--restarts", "1", "--sweep", "n=0,1", "--",
             "[ $n = 0 ] || trap exit USR1; echo ready; until [ -e $SLURM_ARRAY_JOB_ID.end ]; do sleep 0.2; done"});
        waitUntil(
            [&id] {
                return outputOf(id + "_0"_L1).contains("ready"_L1) && outputOf(id + "_1"_L1).contains("ready"_L1);
            },
            "both tasks");
        shell(u"scancel --batch --signal=USR1 %1_1"_s.arg(id));
        waitForState(id + "_1"_L1, "PENDING");
        QCOMPARE(jobField(id + "_0"_L1, "State"), "RUNNING");

        shell(u"scancel --batch --signal=USR1 %1_0"_s.arg(id));
        waitUntil([&id] { return outputOf(id + "_0"_L1).contains("limit is near"_L1); }, "the warning");
        asUser("ada", u"touch %1.end"_s.arg(id));
        waitForState(id + "_0"_L1, "COMPLETED");
    }
};

CLOISTER_ADD_TEST(LiveTrainingTest)
#include "LiveTrainingTest.moc"
