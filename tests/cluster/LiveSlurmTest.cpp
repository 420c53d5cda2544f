#include "base/Json.h"
#include "base/Lists.h"
#include "base/Text.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/JobFeeds.h"
#include "support/Clusters.h"
#include "support/Test.h"

#include <QFile>
#include <QScopeGuard>

using namespace cloister;
using namespace cloister::test;

// The login profile prints, sets SQUEUE_FORMAT, SQUEUE_STATES and SLURM_TIME_FORMAT, and is in another time zone.
class LiveSlurmTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }
    void cleanup() { cancelAllJobs(); }

    void listsNodesWithThoseOutsideSlurm()
    {
        startJob("bob", "-w gpu2 --gres=gpu:3");
        const auto cluster = open("ada@vis1");
        QCOMPARE(cluster->site().name, "Test cluster");
        const QList<Node> nodes = fetch(cluster->nodes());
        QCOMPARE(nodes.size(), 7);
        QCOMPARE(findBy(nodes, &Node::name, "gpu2").partitions, QStringList({"gpu", "test"}));
        QCOMPARE(findBy(nodes, &Node::name, "gpu3").reason, "<b>bad</b> DIMM, Slot=3");
        QCOMPARE(findBy(nodes, &Node::name, "vis1").role, Node::Role::Visualisation);
        const Accelerator v100 = findBy(sumAccelerators(nodes), &Accelerator::model, "V100");
        QCOMPARE(v100.total, 12);
        QCOMPARE(v100.allocated, 3);
        QCOMPARE(v100.free, 5);
    }

    void theUsersOwnFormatsChangeNothing()
    {
        const QString id = startJob("ada", "--gres=gpu:2 -t 90");
        const Job job = findBy(fetch(open("ada@test")->myJobs()), &Job::id, id);
        QCOMPARE(job.state, "running");
        QCOMPARE(job.gpus, 2);
        QCOMPARE(job.timeLimit, 90min);
        QCOMPARE(QString::number(job.startTime.toSecsSinceEpoch()),
                 shell(u"SLURM_TIME_FORMAT=%s squeue -h -j %1 -o %S"_s.arg(id)));
    }

    void longAndAwkwardNamesArriveWhole()
    {
        const QString name = "a_name_of_more_than_twenty_characters|64\x1f\nand a second line";
        const QString id = submit("ada", "--hold -J "_L1 + shellQuote(name));
        const QList<Job> jobs = fetch(open("ada@test")->myJobs());
        QCOMPARE(jobs.size(), 1);
        QCOMPARE(findBy(jobs, &Job::id, id).name, name);
    }

    void seesHiddenPartitionsArraysAndHeterogeneousJobs()
    {
        const QString hidden = startJob("ada", "-p secret");
        const QString several = submit("ada", "--hold -p gpu,infer");
        const QString array = submit("ada", "--hold --array=3-8%2");
        const QString mixed =
            asUser("ada", R"(printf '#!/bin/sh\n#SBATCH -H\n#SBATCH hetjob\n#SBATCH -H\ntrue' | sbatch --parsable)");
        const QList<Job> jobs = fetch(open("ada@test")->myJobs());
        QVERIFY(findBy(jobs, &Job::id, hidden).isRunning());
        QCOMPARE(findBy(jobs, &Job::id, several).partitions.size(), 2);
        QVERIFY(findBy(jobs, &Job::id, array + "_8"_L1).isWaiting());
        QVERIFY(findBy(jobs, &Job::id, mixed + "+1"_L1).isWaiting());
        QCOMPARE(jobs.size(), 10);
    }

    void everyonesWaitingTasksReadAsTheirOwnersSeeThem()
    {
        const auto jobsOf = [](const QString &user, const QStringList &options) {
            const Output status =
                runCloister(QStringList{"status", user + "@test"_L1, "--only", "jobs", "--json"} + options);
            return Json::parse(status.standardOutput.toStdString()).at("jobs");
        };
        const QString array = submit("bob", "--begin=now+1day --array=1-9:2,20%2");
        waitUntil([&] { return shell("squeue -h -o %r -j "_L1 + array) == u"BeginTime"; }, "the array's reason");
        QCOMPARE(fetch(open("ada@test")->allJobs()).size(), 1);
        QCOMPARE(jobsOf("ada", {"--all-users"}).size(), 6U);
        QCOMPARE(jobsOf("ada", {"--all-users"}).dump(), jobsOf("bob", {}).dump());

        // squeue now gives the whole array both reasons, unless it is asked for each task.
        shell(u"scontrol uhold %1_5"_s.arg(array));
        const QList<Job> jobs = fetch(open("ada@test")->allJobs());
        QVERIFY(findBy(jobs, &Job::id, array + "_5"_L1).isHeld());
        QCOMPARE(findBy(jobs, &Job::id, array + "_7"_L1).reason, "BeginTime");
    }

    void squeuePrintsEachTaskOnlyIfOneHasARecordOfItsOwn()
    {
        const auto commandsToListEachTask = [] {
            const auto cluster = open("ada@test");
            cluster->jobs().listEachTask();
            QCOMPARE(fetch(cluster->allJobs()).size(), 3);
            return transformed(cluster->activity().entries(), &Activity::command).filter("--noconvert");
        };
        const QString array = submit("bob", "--hold --array=1-3");
        QCOMPARE(commandsToListEachTask().filter(" -r").size(), 0);
        shell(u"scontrol update jobid=%1_2 timelimit=2"_s.arg(array));
        const QStringList commands = commandsToListEachTask();
        QCOMPARE(commands.size(), 1);
        VERIFY_CONTAINS(commands.first(), " -r");
    }

    void aListOfTasksThatSqueueCutsShortIsAskedForInFull()
    {
        const QString wrapper = "/opt/site/bin/squeue";
        const auto removal = qScopeGuard([&wrapper] { QFile::remove(wrapper); });
        submit("bob", "--hold --array=1,3,5,7,9,11,13,15,17,19,22,24,27");
        writeFile(wrapper, "#!/bin/sh\nexec env -u SLURM_BITSTR_LEN /opt/slurm/bin/squeue \"$@\"\n");
        shell("chmod 755 "_L1 + wrapper);
        QCOMPARE(fetch(open("ada@test")->allJobs()).size(), 13);
    }

    void aChangedTaskKeepsItsOwnFiguresInEveryonesJson()
    {
        const QString array = submit("bob", "--hold --time=10 --array=1-3");
        shell(u"scontrol update jobid=%1_2 timelimit=2"_s.arg(array));
        const Output status = runCloister({"status", "ada@test", "--only", "jobs", "--all-users", "--json"});
        const Json json = Json::parse(status.standardOutput.toStdString());
        QCOMPARE(json.at("jobs").size(), 3U);
        for (const Json &job : json.at("jobs")) {
            const bool isChanged = job.at("id").get<QString>() == array + "_2"_L1;
            QCOMPARE(job.at("time_limit_seconds").get<int>(), isChanged ? 120 : 600);
            QCOMPARE(job.at("raw_id").get<QString>() != array, isChanged);
        }
    }

    void cancelsOnlyTheUsersOwnJob()
    {
        const QString mine = startJob("ada", "");
        const QString theirs = startJob("bob", "");
        const auto cluster = open("ada@test");
        QCOMPARE(fetch(cluster->myJobs()).size(), 1);
        QCOMPARE(fetch(cluster->allJobs()).size(), 2);
        const auto cancel = [&cluster](const QString &id) {
            return resultOf(cluster->jobs().control(JobAction::Cancel, {id}, qApp));
        };
        VERIFY_CONTAINS(errorOf(cancel(theirs)), "permission denied");
        QVERIFY(cancel(mine));
        waitForState(mine, "CANCELLED");
        QCOMPARE(jobField(theirs, "State"), "RUNNING");
    }

    void theLoginShellStartsOnceEvenWithOneSessionAllowed()
    {
        const auto cluster = openWithChoices("max@test");
        fetch(cluster->myJobs());
        QCOMPARE(readText(switches + "logins-max"_L1), "max\n");
        VERIFY_CONTAINS(runOn(*cluster, {.program = "true", .mode = Command::Mode::Terminal}).exit.text(),
                        "no more sessions");
        QVERIFY(cluster->isOnline());
    }

    void offersTheClustersOwnChoices()
    {
        const Choices choices = openWithChoices("ada@test")->choices();
        QCOMPARE(choices.accounts().size(), 2);
        const JobForm form = withDefaults({}, choices);
        QCOMPARE(form.account, "alpha");
        QCOMPARE(form.partition, "gpu");
        QVERIFY(planJob({.account = "beta", .partition = "infer"}, choices).looksDoomed());
        QVERIFY(planJob({.account = "gamma"}, choices).looksDoomed());
        QVERIFY(planJob({.partition = "infer", .gpus = 3}, choices).looksDoomed());
    }

    void looksAtOtherHostsOnlyOnRequest()
    {
        const auto logins = [] { return readText("/var/log/sshd-vis1.log").count("Accepted"_L1); };
        const qsizetype before = logins();
        const auto cluster = openWithChoices("ada@test");
        QCOMPARE(fetch(cluster->hostLoad()).gpus.samples.value(0).utilisation, 90);
        QCOMPARE(logins(), before);
        const Node vis = findBy(cluster->inventory().known(), &Node::name, "vis1");
        const auto load = resultOf(cluster->probeHost(vis, qApp));
        QVERIFY(valueOf(load).load);
        QCOMPARE(logins(), before + 1);
    }

    void thisMachineNeedsNoSsh()
    {
        const auto cluster = open("local");
        QCOMPARE(cluster->site().name, "Test cluster");
        QCOMPARE(fetch(cluster->nodes()).size(), 7);
    }
};

CLOISTER_ADD_TEST(LiveSlurmTest)
#include "LiveSlurmTest.moc"
