#include "base/Json.h"
#include "base/Lists.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/terminal/Terminals.h"
#include "cluster/wording/JobWording.h"
#include "support/Clusters.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

namespace {

QStringList readingsOf(const QString &site, const QString &id)
{
    return cloisterPrints({"gpus", site, "--job", id, "--samples", "1", "--json"}).split(u'\n', Qt::SkipEmptyParts);
}

} // namespace

class WatchingJobsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }

    void aJobsGpusAreThoseThatSlurmGaveIt_data()
    {
        QTest::addColumn<QString>("site");
        QTest::newRow("accounted for") << "";
        QTest::newRow("not accounted for") << "gpus-not-accounted";
    }

    void aJobsGpusAreThoseThatSlurmGaveIt()
    {
        QFETCH(const QString, site);
        become(site);
        const QList<std::pair<QString, int>> requests{{"--ntasks=2 --gpus-per-task=1", 2},
                                                      {"--exclusive --gres=gpu:1", 4},
                                                      {"--exclusive", 4},
                                                      {"-N 2 --gpus=5", 5},
                                                      {"--sockets-per-node=2 -n 2 --gpus-per-socket=1", 2}};
        const auto cluster = open("ada@test");
        for (const auto &[options, count] : requests) {
            const QString id = startJob("ada", options);
            const Job job = fetch(cluster->myJobs()).value(0);
            QCOMPARE(job.gpus, count);
            QCOMPARE(readingsOf("ada@test", id).size(), count);
            Command list = jobTerminal(*cluster, job).command;
            list.arguments = list.arguments.first(list.arguments.indexOf("--pty"))
                             << "printenv" << "CUDA_VISIBLE_DEVICES";
            QCOMPARE(runOn(*cluster, list).standardOutput.count(u',') + 1, job.gpusByNode.first());
            cancelAllJobs();
        }
    }

    void gpusThatComeWithTheNodeAreCountedAndRead()
    {
        become("whole-nodes-without-gres");
        const QString site = writeFile("vista.json", R"({"format_version": 2, "host": "ada@login1",
        "partitions": [{"name": "infer", "gpus_per_node": 2, "gpu_model": "T4", "gpus_come_with_nodes": true}]})");
        const auto cluster = openWithChoices(site);
        const auto freeT4s = [&cluster] {
            return findBy(sumAccelerators(fetch(cluster->nodes())), &Accelerator::model, "T4").free;
        };
        QCOMPARE(freeT4s(), 2);
        const QString id =
            valueOf(submitForm(*cluster, {.kind = JobForm::Kind::Batch, .partition = "infer", .command = "sleep 600"}));
        waitForState(id, "RUNNING");
        QCOMPARE(freeT4s(), 0);
        QCOMPARE(readingsOf(site, id).size(), 2);
    }

    void theMonitorStaysOffASlingshotNetwork()
    {
        for (const QString &site : {u"slingshot"_s, QString()}) {
            become(site);
            const QString id = startJob("ada", "--gres=gpu:1");
            const auto cluster = open("ada@test");
            const JobMonitors monitors =
                valueOf(resultOf(cluster->scheduler().findMonitors(fetch(cluster->myJobs()).first(), {}, this)));
            QCOMPARE(monitors.commands.first().arguments.contains(u"--network=no_vni"), !site.isEmpty());
            QCOMPARE(readingsOf("ada@test", id).size(), 1);
        }
    }

    void aReasonWithACommaLeavesAnArrayInOneRow()
    {
        become({});
        const QString id = submit("bob", "--array=1-50 -w gpu3");
        waitUntil([&id] { return jobField(id, "Reason").contains(u','); }, "Slurm to name the node");
        QCOMPARE(transformed(fetch(open("ada@test")->allJobs()), &Job::id), QStringList{id + "_[1-50]"_L1});
    }

    void aDroppedConnectionIsNotBlamedOnMemory()
    {
        become({});
        const auto dropped = openWithChoices("ada@test");
        dropped->connection().start(planJob({}, dropped->choices()).command, dropped.get());
        waitUntil([] { return !shell("squeue -h -s | grep -v extern || :").isEmpty(); }, "the shell");
        const QString id = shell("squeue -h -o %i");
        cutConnectionsOf("ada");
        waitForState(id, "FAILED");
        const QString killed = submit("ada", {}, "kill -KILL $$");
        waitUntil([&killed] { return shell("sacct -nP -o State -j "_L1 + killed).count("FAILED"_L1) > 0; },
                  "accounting");

        const auto cluster = open("ada@test");
        for (const QList<Job> &jobs :
             {valueOf(resultOf(cluster->scheduler().fetchRecentJobs(this))), fetch(cluster->history())}) {
            QCOMPARE(explainOutcome(findBy(jobs, &Job::id, id)).brief, "ended with its terminal");
            VERIFY_CONTAINS(explainOutcome(findBy(jobs, &Job::id, killed)).advice, "memory");
        }
    }

    void waitsGoByTheClustersClock()
    {
        become({});
        startJob("bob", "-p infer --gres=gpu:2 -t 180");
        for (const QString &offset : {u"+1h"_s, u"-2h"_s}) {
            const auto forecast = [&offset](const QString &partition) {
                // AddressSanitizer would refuse to load after faketime's library.
                return runProgram("env",
                                  {"ASAN_OPTIONS=verify_asan_link_order=0", "faketime", "--exclude-monotonic", "-f",
                                   offset, CLOISTER_PROGRAM, "job", "ada@test", "--partition", partition, "--check"})
                    .standardError;
            };
            VERIFY_CONTAINS(forecast("gpu"), "start it now");
            VERIFY_CONTAINS(forecast("infer"), "start it in about 3 h");
        }
    }

    void otherPeoplesHiddenJobsStillTakeTheirGpus()
    {
        become("private-data");
        startJob("bob", "-p infer --gres=gpu:1");
        const auto cluster = open("ada@test");
        QCOMPARE(fetch(cluster->allJobs()).size(), 0);
        QCOMPARE(findBy(sumAccelerators(fetch(cluster->nodes())), &Accelerator::model, "T4").free, 1);
    }

    // Last, since the limit stays.
    void aLongHistoryIsAskedForInPieces()
    {
        become("short-history");
        const QString recent = submit("zed", {}, "true");
        const QString old = submit("zed", {}, "true");
        waitUntil([] { return shell("sacct -nXP -u zed -o State") == u"COMPLETED\nCOMPLETED"; }, "accounting");
        // It ran from 65 days ago to 55, across the end of a piece.
        shell(u"mariadb --no-defaults --skip-ssl -S /run/cluster/mysql.socket slurm_acct_db -e 'update "
              u"testcluster_job_table set "
              "time_submit = time_submit - 65 * 86400, time_eligible = time_submit, time_start = time_submit, "
              "time_end = time_end - 55 * 86400 where id_job = %1'"_s.arg(old));
        VERIFY_CONTAINS(runProgram("runuser", splitWords("-u zed -- sacct -S now-90days")).standardError, "Too wide");

        const auto cluster = open("zed@test");
        cluster->jobs().setHistoryDays(90);
        QCOMPARE(transformed(fetch(cluster->history()), &Job::id), QStringList({old, recent}));
    }
};

CLOISTER_ADD_TEST(WatchingJobsTest)
#include "WatchingJobsTest.moc"
