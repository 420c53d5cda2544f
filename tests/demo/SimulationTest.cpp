#include "base/Json.h"
#include "demo/Clock.h"
#include "demo/SavedSimulation.h"
#include "demo/common/ShellWords.h"
#include "demo/shell/Interpreter.h"
#include "demo/shell/LineEditor.h"
#include "demo/slurm/Scheduler.h"
#include "demo/tools/Tools.h"
#include "support/Test.h"

#include <QRegularExpression>

using namespace cloister;
using namespace cloister::demo;
using namespace cloister::test;

namespace {

// A row of three text columns, named after the first.
void addTextRow(const char *first, const char *second, const char *third)
{
    QTest::newRow(first) << QString::fromUtf8(first) << QString::fromUtf8(second) << QString::fromUtf8(third);
}

// A shell on a simulation whose real clock the test turns by hand.
struct SimulatedSeat
{
    explicit SimulatedSeat(Simulation start = {})
        : site(std::move(start))
    {
        wait(0);
    }

    QString type(const QString &line)
    {
        pushScript(session, line);
        return resume(site, session).text;
    }

    void wait(qint64 seconds) { advanceTo(site, milliseconds += seconds * 1000); }

    // Gives the job's ID.
    QString submit(const QString &arguments)
    {
        const QString id = type("sbatch --parsable "_L1 + arguments).trimmed();
        QVERIFY2(id.toInt() > 0, qPrintable(id));
        return id;
    }

    QString outcome(const QString &id) { return type("sacct -XnP -o State,ExitCode -j "_L1 + id).trimmed(); }

    qint64 milliseconds = 1'800'000'003'000;
    Simulation site;
    ShellSession session;
};

} // namespace

class SimulationTest : public QObject
{
    Q_OBJECT

private slots:
    void theFirstReleasesStateIsKeptWhole()
    {
        const auto parse = [](const QString &path) { return nlohmann::json::parse(readText(path).toStdString()); };
        nlohmann::json released = parse(CLOISTER_SOURCES "/tests/store/formats/demo-whole-1.json");
        // As if the real clock had been set back, so that no simulated time passes.
        released["realAnchor"] = 4'102'444'800;
        const QString path = writeFile(".local/share/cloister/kept.json", QByteArray::fromStdString(released.dump()));
        SavedSimulation("kept.json").visit([](Simulation &simulation) { ++simulation.nextId; });

        released["nextId"] = released["nextId"].get<qint64>() + 1;
        for (nlohmann::json &job : released["jobs"]) {
            // That release wrote this field, and never set it.
            QVERIFY(job["after"] == 0);
            job.erase("after");
        }
        nlohmann::json saved = parse(path);
        for (const char *clock : {"anchor", "realAnchor"})
            saved[clock] = released[clock];
        QCOMPARE(QString::fromStdString(nlohmann::json::diff(released, saved).dump()), "[]");
    }

    void commandsAnswerAsTheRealOnes_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("answer");
        QTest::addColumn<int>("status");
        const auto row = [](const char *line, const char *answer, int status = 0) {
            QTest::newRow(line) << QString::fromUtf8(line) << QString::fromUtf8(answer) << status;
        };
        row("squeue --me", "JOBID PARTITION     NAME     USER ST       TIME  NODES NODELIST(REASON)\n");
        row("squeue -u ada -t PD", "4702       gpu    sweep      ada PD       0:00      1 (Priority)\n");
        row("squeue -hj4701 -o '%j %T %M %l'", "train RUNNING 40:00 6:00:00\n");
        row("squeue -j 1", "Invalid job id specified", 1);
        row("squeue -j 0", "Invalid job id specified", 1);
        row("sinfo -p test", "PARTITION AVAIL  TIMELIMIT  NODES  STATE NODELIST\ntest         up      30:00 ");
        row("sinfo -s", "gpu[001-032]\n");
        row("sinfo -R", "GPU 2 has memory err root ");
        row("sinfo -O NodeHost,Gres,GresUsed", "gpu013              gpu:v100:4(S:0-1)   gpu:v100:0 ");
        row("sacct -S now-7days", "4266          big-batch        gpu   bddemo01         32 OUT_OF_ME+    0:125 \n");
        row("sacct -o Colour", "Invalid field requested", 1);
        row("scontrol show job 4701", "JobId=4701 JobName=train\n   UserId=ada");
        row("scontrol show node gpu027", "State=DOWN+NOT_RESPONDING");
        row("scontrol hold 4702; squeue --me", "(JobHeldUser)");
        row("scancel 4703", "Kill job error on job id 4703: Access/permission denied", 1);
        row("scancel -n notes; sacct -nXP -o JobName,State", "notes|CANCELLED\ntrain|RUNNING\n");
        row("sbatch train.sh", "Submitted batch job ");
        row("sbatch -J a%u -o %x.out train.sh; ls *.out", "a%u.out\n");
        row("sbatch -o %A.out train.sh; ls 4*.out | wc -l", "\n1\n");
        row("sbatch absent.sh", "sbatch: error: Unable to open file absent.sh", 1);
        row("sbatch train.py", "This does not look like a batch script", 1);
        row("sbatch -p none train.sh", "Batch job submission failed: Invalid partition name specified", 1);
        row("sbatch -t soon train.sh", "Invalid --time specification", 1);
        row("sbatch --gres=gpus:1 train.sh", "Invalid generic resource (gres) specification", 1);
        row("sbatch -d afterok:4701:9 train.sh", "Job dependency problem", 1);
        row("sbatch -d , train.sh", "Job dependency problem", 1);
        row("sbatch -J next -d after:4701,afterok:4702 train.sh; squeue -hn next -o %E",
            "\nafterok:4702(unfulfilled)\n");
        row("sbatch -J next -d 'afterok:4702?after:4701' train.sh; squeue -hn next -o %E", "\n(null)\n");
        row("sbatch -d before:4701 train.sh", "Job dependency problem", 1);
        row("sbatch -p infer -G1 -J t4 --wrap 'sleep 9'; squeue -hn t4 -o %m", "\n64000M\n");
        row("nvidia-smi -L", "GPU 3: Tesla V100-SXM2-32GB");
        row("module load cuda gcc; module unload gcc; module list", "  1) cuda/12.4.1\n");
        row("module load cuda/11.5.1; module avail cuda", "cuda/11.5.1 (L)\n   cuda/12.0.1\n   cuda/12.4.1 (D)");
        row("module load cuda; module purge; module list", "No modules loaded");
        row("module load matlab", "The following module(s) are unknown: \"matlab\"", 1);
        row("conda create -yn a python=3.11; conda activate a; python -V", "Python 3.11\n");
        row("conda install -yn torch scipy; conda list -n torch", "\nscipy ");
        row("conda remove -yn torch pytorch; conda activate torch; python -c 'import torch'", "named 'torch'", 1);
        row("conda activate torch; conda env list", "torch                * /nobackup/");
        row("conda activate none", "EnvironmentNameNotFound", 1);
        row("conda clean -ay; quota -s", "nfs:/users     15G       0     20G");
        row("python train.py", "Start a job first", 1);
        row("du -sh ~/.[!.]* thesis", "9.3G\t/users/ada/.cache\n3.9G\t/users/ada/.conda\n2.8G\tthesis\n");
        row("df -h .", "Use% Mounted on\nnfs:/users ");
        row("mkdir -p a/b && cd a/b && pwd", "/users/ada/a/b\n");
        row("echo one > f; echo \"$USER's\" >> f; cp f g; mv g h; tail -1 h; head -n1 h", "ada's\none\n");
        row("touch x; rm thesis", "rm: cannot remove 'thesis': Is a directory", 1);
        row("rm -r thesis; ls -1 thesis", "ls: cannot access 'thesis': No such file or directory", 2);
        row("rm -rf / ~", "rm: cannot remove '/users/ada': Permission denied", 1);
        row("cp -r /nobackup/projects/bddemo01/ada/data ~", "Disk quota exceeded", 1);
        row("ls -lh thesis/*.tar", " ada ada 236M ");
        row("echo 'cd /tmp; exit 3' > s; bash s; echo $? $PWD", "3 /users/ada\n");
        row("echo 'bash s' > s; bash s", "Does a script run itself?", 2);
        row("echo 'cd none' > a%1; bash a%1", "a%1: line 1: cd: none: No such file or directory\n", 1);
        row("bash thesis", "thesis: Is a directory", 126);
        row("vim x", "vim: the demo does not know this command", 127);
        row("ls --colour", "ls: unrecognized option '--colour'", 2);
        row("du -sh ~/.[!.]* thesis | sort -h | tail -n 2", "3.9G\t/users/ada/.conda\n9.3G\t/users/ada/.cache\n");
        row(R"(echo -e '2G\n900M\n10K' | sort -rh)", "2G\n900M\n10K\n");
        row("squeue -h --me |\n wc -l > n; echo jobs > m; cat m n", "jobs\n3\n");
        row(R"(echo -e 'a+\nB\nc' | grep -i 'a+\|b' | wc)", "2 2 5\n");
        row("squeue | grep -c nobody", "0\n", 1);
        row(R"(echo -e '12\n3a' | grep -c '[^0-9]')", "1\n");
        row("grep x absent", "grep: absent: No such file or directory", 2);
        row("echo 'echo hi' > s; bash s | wc -l", "Here is all of it.)\nhi\n");
        row("squeue | awk 1", "awk: the demo does not know this command", 127);
        row("squeue |", "a command must follow |", 2);
        row("| wc", "unexpected token", 2);
        row("for i in 1 2; do echo $i; done", "the demo does not know 'for'", 2);
        row("echo 'open", "unexpected EOF", 2);
        row("demo --speed 0", "from 1 to 600", 2);
    }

    void commandsAnswerAsTheRealOnes()
    {
        QFETCH(QString, line);
        QFETCH(QString, answer);
        QFETCH(int, status);
        SimulatedSeat seat;
        VERIFY_CONTAINS(seat.type(line), answer);
        QCOMPARE(seat.session.status, status);
    }

    void aBatchJobEndsAsItsScriptDoes_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("log");
        addTextRow("train.sh", "COMPLETED|0:0", "100%  loss=0.6609\nSaved model.pt\n");
        addTextRow("-t 2 train.sh", "TIMEOUT|0:0", "DUE TO TIME LIMIT");
        addTextRow("-G1 --wrap 'python train.py --batch-size 4096'", "OUT_OF_MEMORY|0:125",
                   "Detected 1 oom_kill event");
        addTextRow("--wrap 'python trian.py'", "FAILED|2:0", "can't open file '/users/ada/trian.py': [Errno 2]");
        addTextRow("--wrap 'conda activate base; python train.py'", "FAILED|1:0", "No module named 'torch'");
        addTextRow("--wrap 'module load none || exit; echo on'", "FAILED|1:0", "unknown: \"none\"");
        addTextRow("--wrap 'set -e; false; echo on'", "FAILED|1:0", "");
        addTextRow("--wrap 'sleep 30; echo $SLURM_JOB_NAME on $(hostname)'", "COMPLETED|0:0", "wrap on gpu0");
        addTextRow("--wrap nvidia-smi", "FAILED|6:0", "No devices were found");
    }

    void aBatchJobEndsAsItsScriptDoes()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, outcome);
        QFETCH(QString, log);
        SimulatedSeat seat;
        const QString id = seat.submit(arguments);
        QCOMPARE(seat.outcome(id), "RUNNING|0:0");
        seat.wait(900);
        QCOMPARE(seat.outcome(id), outcome);
        VERIFY_CONTAINS(seat.type(u"cat slurm-%1.out"_s.arg(id)), log);
    }

    void aJobWaitsAsItsDependencySays_data()
    {
        QTest::addColumn<QString>("dependency");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const char *const never = "DependencyNeverSatisfied";
        addTextRow("afterok:GOOD", "Dependency", "None");
        addTextRow("afterok:BAD", "Dependency", never);
        addTextRow("afterok:GOOD:BAD", "Dependency", never);
        addTextRow("afterok:BAD?afterok:GOOD", "Dependency", "None");
        addTextRow("afternotok:GOOD", "Dependency", never);
        addTextRow("afternotok:BAD,afterok:GOOD", "Dependency", "None");
        addTextRow("afterany:BAD", "Dependency", "None");
        addTextRow("BAD", "Dependency", "None");
        addTextRow("after:BAD", "None", "None");
        addTextRow("after:BAD+1", "Dependency", "None");
        addTextRow("after:BAD+9", "Dependency", "Dependency");
        addTextRow("AFTERANY:BAD_*", "Dependency", "None");
        addTextRow("0", "None", "None");
        addTextRow("singleton", "Dependency", "None");
    }

    void aJobWaitsAsItsDependencySays()
    {
        QFETCH(QString, dependency);
        SimulatedSeat seat;
        dependency.replace("GOOD"_L1, seat.submit("--wrap 'sleep 30'"));
        dependency.replace("BAD"_L1, seat.submit("--wrap 'sleep 30; false'"));
        const QString askWhy = "squeue -h -o %r -j "_L1 + seat.submit(u"-d '%1' --wrap 'sleep 600'"_s.arg(dependency));
        QTEST(seat.type(askWhy).trimmed(), "before");
        seat.wait(120);
        QTEST(seat.type(askWhy).trimmed(), "after");
    }

    void aTaskWaitsForItsCounterpart()
    {
        SimulatedSeat seat;
        const QString first = seat.submit("-a 0-1 --wrap 'sleep 30; exit $SLURM_ARRAY_TASK_ID'");
        const QString second = seat.submit(u"-a 0-2 -d aftercorr:%1 --wrap 'sleep 600'"_s.arg(first));
        seat.wait(120);
        QCOMPARE(seat.outcome(second + "_0"_L1), "RUNNING|0:0");
        for (const QString &task : {u"_1"_s, u"_2"_s})
            QCOMPARE(seat.type("squeue -h -o %r -j "_L1 + second + task), "DependencyNeverSatisfied\n");
    }

    void awkwardLinesGetAnAnswer()
    {
        SimulatedSeat seat;
        for (const QString &text : test::awkwardTexts(40)) {
            for (const QString &start : splitWords("echo ls mkdir cp sinfo squeue sacct sbatch python conda du")) {
                seat.type(start + u' ' + text);
                seat.type(u"%1 -o %2 %2"_s.arg(start, shellQuote(text)));
            }
        }
        QCOMPARE(seat.type("echo well"), "well\n");
        QCOMPARE(scriptSetting("\nspecs=(never closed", "specs"), splitWords("never closed"));
    }

    void inAFullQueueAJobWaitsAndThenStarts()
    {
        SimulatedSeat seat;
        seat.type("demo --scenario full-queue");
        QCOMPARE(seat.type("sinfo -h -t idle,mix"), "");
        const QString id = seat.submit("-N2 --gres=gpu:4 --wrap 'sleep 600'");
        const QString look = "squeue -h -o '%T %r' -j "_L1 + id;
        QCOMPARE(seat.type(look), "PENDING Priority\n");
        seat.wait(130);
        QCOMPARE(seat.type(look), "PENDING Resources\n");
        seat.wait(50);
        QCOMPARE(seat.type(look), "RUNNING None\n");
        seat.type("demo --scenario normal");
        QVERIFY(!seat.type("sinfo -h -t idle,mix").isEmpty());
    }

    void aFullHomeTakesNothingUntilSpaceIsFreed()
    {
        for (const Simulation &start : {Simulation(), startingPod()}) {
            SimulatedSeat seat(start);
            seat.type("demo --scenario full-home");
            VERIFY_CONTAINS(seat.type("quota -s"), "20G*");
            QCOMPARE(seat.type("echo x > f"), "bash: f: Disk quota exceeded\n");
            VERIFY_CONTAINS(seat.type("pip cache purge; echo x > f; cat f"), "\nx\n");
        }
    }

    void theOtherScenariosSetTheirScenes()
    {
        SimulatedSeat seat;
        seat.type("demo --scenario drained-node");
        VERIFY_CONTAINS(seat.type("scontrol show node gpu031"), "+DRAIN");
        const QString elsewhere = seat.submit("-p test -G1 --wrap 'sleep 60'");
        QCOMPARE(seat.type("squeue -h -o %N -j "_L1 + elsewhere), "gpu032\n");

        seat.type("demo --scenario idle-gpu");
        const QString idle = seat.type("squeue -h -o %i -n slow-train").trimmed();
        QCOMPARE(seat.site.find(idle.toLongLong())->loadAt(seat.site.now), 0);
        VERIFY_CONTAINS(seat.type(u"head %1/slurm-%2.out"_s.arg(demoScratch, idle)), "Using device: cpu");

        seat.type("demo --scenario out-of-memory");
        QCOMPARE(seat.outcome(idle), "CANCELLED|0:0");
        QCOMPARE(seat.type("sacct -XnP -o State --name big-images"), "OUT_OF_MEMORY\n");
        const QString usual = seat.submit("train.sh");
        const QString smaller = seat.submit("-G1 --wrap 'python train.py --batch-size=128'");
        seat.wait(400);
        QCOMPARE(seat.outcome(usual), "OUT_OF_MEMORY|0:125");
        QCOMPARE(seat.outcome(smaller), "COMPLETED|0:0");
        VERIFY_CONTAINS(SimulatedSeat(startingPod()).type("demo --scenario idle-gpu"), "It has: normal, full-home.");
    }

    void aSeedRepeatsItsCourseWheneverAnyoneLooks()
    {
        SimulatedSeat seat;
        const auto course = [&seat](int seed, qint64 lookEvery) {
            seat.type(u"demo --seed %1"_s.arg(seed));
            seat.wait(7);
            seat.submit("train.sh");
            for (qint64 time = 0; time < 7203; time += lookEvery)
                seat.wait(lookEvery);
            return seat.type("squeue; sinfo -N; nvidia-smi --query-gpu=power.draw --format=csv; ls");
        };
        const QString first = course(7, 7203);
        QCOMPARE(course(7, 21), first);
        QVERIFY(course(8, 7203) != first);
    }

    void atSpeedNothingIsInTheFuture()
    {
        SimulatedSeat seat;
        seat.type("demo --speed 60");
        const QString id = seat.submit("train.sh");
        const auto ago = [&](const QString &field) {
            const QString shown = seat.type(u"sacct -XnP -j %1 -o %2"_s.arg(id, field)).trimmed();
            return seat.milliseconds / 1000 - QDateTime::fromString(shown, Qt::ISODate).toSecsSinceEpoch();
        };
        seat.wait(2);
        QCOMPARE(seat.type("squeue -h -o %M -j "_L1 + id), "2:00\n");
        QCOMPARE(ago("Start"), 120);
        seat.wait(4);
        seat.type("demo --speed 1");
        seat.wait(10);
        QCOMPARE(ago("Start"), 370);
        QCOMPARE(ago("End"), 370 - 303);

        // A night away is not two months.
        seat.type("demo --speed 60");
        seat.wait(24 * anHour);
        QCOMPARE(ago("Start"), 370 + 600 * 59 + 24 * anHour);
    }

    void aResetForgetsWhatWasMade()
    {
        SimulatedSeat seat;
        const QString look = "ls; conda env list; squeue";
        const QString before = seat.type(look);
        seat.type("touch new; rm train.py; conda create -yn a; scancel --me; demo --scenario full-queue --speed 5");
        seat.wait(60);
        VERIFY_CONTAINS(seat.type("demo --reset"), "scenario: normal\nspeed: 5\n");
        QCOMPARE(seat.type(look), before);
    }

    void linesCanBeEditedAndBroughtBack()
    {
        LineEditor editor;
        editor.setCompleter([](const QString &, bool) { return QStringList{"train.py", "train.sh"}; });
        const auto enter = [&editor](const QString &keys) {
            for (const QChar key : keys)
                editor.type(key);
            return editor.type(u'\r').line.value_or(QString());
        };
        QCOMPARE(enter("sqeue\x1b[D\x1b[D\x1b[Du"), "squeue");
        QCOMPARE(enter("cat t\tpy"), "cat train.py");
        QCOMPARE(enter("\x1b[A\x1bOA -l"), "squeue -l");
        QCOMPARE(enter("draft\x1b[A\x1b[B\x7f"), "draf");
        QCOMPARE(enter("one two\x17\x01\x1b[3~"), "ne ");
    }
};

CLOISTER_ADD_TEST(SimulationTest)
#include "SimulationTest.moc"
