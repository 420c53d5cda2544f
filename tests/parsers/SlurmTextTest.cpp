#include "base/Lists.h"
#include "schedulers/slurm/Gres.h"
#include "schedulers/slurm/History.h"
#include "schedulers/slurm/JobDetails.h"
#include "schedulers/slurm/Nodes.h"
#include "schedulers/slurm/Partitions.h"
#include "schedulers/slurm/Queue.h"
#include "schedulers/slurm/Slurm.h"
#include "schedulers/slurm/Submission.h"
#include "schedulers/slurm/WaitingTasks.h"
#include "support/Test.h"

#include <QRandomGenerator>

using namespace cloister;
using namespace cloister::slurm;
using namespace cloister::test;

namespace {

Node node(const QString &fields)
{
    return valueOf(parseNodes("NodeName=n1 CPUTot=16 "_L1 + fields)).value(0);
}

QString queueRow(const QString &id, const QString &partition, const QString &state, const QString &name = "run")
{
    return u"70|%1|ada|lab|%2|normal|%3|1|4|cpu=4|1736506800|N/A|0:00|1:00:00||Priority|%4|\n"_s.arg(id, partition,
                                                                                                     state, name);
}

} // namespace

// Ways in which other tools have misread Slurm. Those that need a live controller are in cluster/LiveSlurmTest.
class SlurmTextTest : public QObject
{
    Q_OBJECT

private slots:
    void aNodesOwnRecordSaysWhenItsMemoryIsTaken()
    {
        const QString record =
            "NodeName=n1 CPUAlloc=2 CPUTot=64 Gres=gpu:4 GresUsed=gpu:1 RealMemory=9000 AllocMem=%1 State=MIXED";
        const Accelerator taken = valueOf(parseNodes(record.arg(9000))).first().accelerators.first();
        QVERIFY(taken.idle == 3 && taken.free == 0);
        QCOMPARE(taken.obstacles.keys(), QStringList{"the node's memory is taken"});
        QCOMPARE(valueOf(parseNodes(record.arg(8000))).first().accelerators.first().free, 3);
    }

    void aSocketSuffixIsNoType()
    {
        const Accelerator gpus = node("Gres=gpu:4(S:0-1) State=IDLE").accelerators.value(0);
        QCOMPARE(gpus.total, 4);
        QCOMPARE(gpus.model, "");
    }

    void commasInASocketListPartNothing()
    {
        const QList<Gres> list = parseGres(u"gpu:a100:8(S:1,3,5,7),shard:16");
        QCOMPARE(list.size(), 2);
        QCOMPARE(list[0].count, 8);
        QCOMPARE(list[1].kind(), Accelerator::Kind::Slice);
    }

    void typedAndUntypedGpusCountOnce()
    {
        QCOMPARE(parseTres(u"gres/gpu:t4=2").count(u"gpu"), 2);
        QCOMPARE(parseTres(u"gres/gpu:t4=2,gres/gpu=2").count(u"gpu"), 2);
        QCOMPARE(parseTres(u"gres/gpumem=80G,gres/gpuutil=9").count(u"gpu"), std::nullopt);
    }

    void everyVersionsGresPrefixReadsAlike()
    {
        for (const char16_t *text : {u"gpu:2", u"gres:gpu:2", u"gres/gpu:2", u"gres/gpu=2"})
            QCOMPARE(Tres{.gres = parseGres(text)}.count(u"gpu"), 2);
    }

    void readsAThrottledArray()
    {
        const JobId id = valueOf(JobId::parse(u"70_[3-10%2]"));
        QCOMPARE(id.number, 70);
        QCOMPARE(id.firstTask, 3);
        QCOMPARE(id.lastTask, 10);
        QCOMPARE(id.throttle, 2);
    }

    void aCollapsedArrayCountsItsTasks()
    {
        QCOMPARE(valueOf(parseQueue(queueRow("70_[1-6]", "gpu", "PENDING"), "|")).value(0).taskCount, 6);
        QCOMPARE(valueOf(JobId::parse(u"70_[1-9:2,12]")).taskCount, 6);
    }

    void aCollapsedArrayUnfoldsIntoItsTasks()
    {
        const auto rows = valueOf(withRowForEachTask(valueOf(
            parseQueue(queueRow("70_[1-5:2,12%2]", "gpu", "PENDING") + queueRow("71", "gpu", "RUNNING"), "|"))));
        QCOMPARE(transformed(rows, &Job::id), QStringList({"70_1", "70_3", "70_5", "70_12", "71"}));
        QCOMPARE(rows[2].taskCount, 1);
        QVERIFY(!withRowForEachTask(valueOf(parseQueue(queueRow("70_[1-4000000]", "gpu", "PENDING"), "|"))));
    }

    void aRowIsUnfoldedOnlyIfItIsExactlyOneRecord()
    {
        const auto recordsIn = [](const QString &text) { return valueOf(waitingRecordsQuery().read({text})); };
        const WaitingRecords records = recordsIn("70 70\n70 70\n81 80\n90 90\n");
        QVERIFY(!records.wouldBeMerged);
        QVERIFY(records.accountFor({{.id = "70_[1-2]", .rawId = "70", .taskCount = 2}, {.id = "5", .rawId = "5"}}));
        QVERIFY(!records.accountFor({{.id = "70_[1-3]", .rawId = "70", .taskCount = 3}}));
        QVERIFY(!records.accountFor({{.id = "60_[1-2]", .rawId = "60", .taskCount = 2}}));
        QVERIFY(recordsIn("70 70\n71 70\n").wouldBeMerged);
    }

    void readsAHeterogeneousComponent()
    {
        QCOMPARE(valueOf(JobId::parse(u"80+1")).number, 80);
        QCOMPARE(valueOf(JobId::parse(u"80+1")).component, 1);
    }

    void anArrayTaskIsKnownByBothIds()
    {
        const Job job = valueOf(parseQueue(queueRow("68_4", "gpu", "RUNNING"), "|")).value(0);
        QVERIFY(job.isKnownAs("68_4"));
        QVERIFY(job.isKnownAs("70"));
    }

    void aNewlineInFreeTextIsNoNewJob()
    {
        const QList<Job> jobs = valueOf(parseQueue(queueRow("70", "gpu", "RUNNING", "echo x &&\necho y"), "|"));
        QCOMPARE(jobs.size(), 1);
        QCOMPARE(jobs[0].name, "echo x &&\necho y");
    }

    void aJobMayWaitInSeveralPartitions()
    {
        const Job job = valueOf(parseQueue(queueRow("70", "short,long", "PENDING"), "|")).value(0);
        QCOMPARE(job.partitions, QStringList({"short", "long"}));
        QCOMPARE(job.cpus, 4);
    }

    void timesDoNotDependOnThisMachinesZone()
    {
        QCOMPARE(parseTime(u"1736506800").toSecsSinceEpoch(), 1736506800);
        QCOMPARE(parseTime(u"2025-01-10T12:00:00", QTimeZone(3600)).toSecsSinceEpoch(), 1736506800);
        QVERIFY(!parseTime(u"Unknown").isValid());
    }

    void durationsHaveThreeShapes()
    {
        QCOMPARE(parsePreciseWallTime(u"1-02:00:00"), 93600s);
        QCOMPARE(parsePreciseWallTime(u"02:00:00"), 7200s);
        QCOMPARE(parsePreciseWallTime(u"02:00.500"), 120'500ms);
        QCOMPARE(parsePreciseWallTime(u"UNLIMITED"), std::nullopt);
    }

    void aNodeInTwoPartitionsCountsOnce()
    {
        const QString record = "NodeName=n1 CPUAlloc=8 CPUTot=16 Gres=gpu:4 State=MIXED Partitions=p1,p2\n";
        const QList<Node> nodes = valueOf(parseNodes(record + record));
        QCOMPARE(nodes.size(), 1);
        QCOMPARE(nodes[0].allocatedCpus, 8);
        QCOMPARE(sumAccelerators(nodes).value(0).total, 4);
    }

    void freeGpusComeFromTheNodeNotFromVisibleJobs()
    {
        QCOMPARE(node("CPUAlloc=3 Gres=gpu:4 GresUsed=gpu:3 State=MIXED").accelerators.value(0).free, 1);
    }

    void anotherClustersBannerIsNoRow()
    {
        QCOMPARE(valueOf(parseQueue("CLUSTER: alpha\n"_L1 + queueRow("70", "gpu", "RUNNING"), "|")).size(), 1);
        QCOMPARE(valueOf(parseNodes("CLUSTER: alpha\nNodeName=n1 State=IDLE\n")).size(), 1);
    }

    void nodesThatDifferInOneFieldAreReadApart()
    {
        const QString usual = "State=MIXED Gres=gpu:4 CPUTot=16 CPUAlloc=8 AllocTRES=gres/gpu=1 Partitions=a";
        const QStringList changes{"State=DOWN",     "Gres=gpu:8",  "GresUsed=gpu:2", "AllocTRES=gres/gpu=3",
                                  "CPUAlloc=9",     "CPUEfctv=8",  "Partitions=b",   "Arch=aarch64",
                                  "RealMemory=100", "AllocMem=10", "CPUTot=32"};
        for (const QString &change : changes) {
            QList<Node> nodes =
                valueOf(parseNodes(u"NodeName=a %1\nNodeName=b %2 %1\nNodeName=c %1\n"_s.arg(usual, change)));
            QCOMPARE(nodes.value(2).name, "c");
            for (Node &node : nodes)
                node.name.clear();
            QVERIFY2(nodes[0] != nodes[1] && nodes[0] == nodes[2], qPrintable(change));
        }
    }

    void noQueryReliesOnSlurmsJson()
    {
        for (const Command &asked : {nodesQuery().command, partitionsQuery().command, wholeQueueQuery().command}) {
            QVERIFY(!asked.arguments.contains(u"--json"));
            QVERIFY(asked.unsetPrefixes.contains(u"SLURM_JSON"));
        }
    }

    void refusedAccountingIsNotAnEmptyHistory()
    {
        const Output refusal{.standardError = "sacct: error: Access denied", .exit = {.status = 1}};
        VERIFY_CONTAINS(errorOf(historyQuery("ada", 7).read(refusal)), "history is unavailable");
    }

    void aNodeThatTakesNoJobsHasNothingFree()
    {
        for (const char *state :
             {"DOWN*", "IDLE+DRAIN", "IDLE*", "MIXED+NOT_RESPONDING", "IDLE+MAINTENANCE", "NOVEL"}) {
            const Node parsed = node("CPUAlloc=0 Gres=gpu:4 State="_L1 + QLatin1StringView(state));
            QCOMPARE(parsed.available, false);
            QCOMPARE(parsed.accelerators.value(0).free, 0);
        }
    }

    void unknownAllocationIsNotZero()
    {
        QCOMPARE(node("CPUAlloc=4 Gres=gpu:4 State=MIXED CfgTRES=cpu=16").accelerators.value(0).free, std::nullopt);
    }

    void unknownFieldsAndStatesAreKept()
    {
        const Node parsed = node("Novelty=a b State=IDLE+SPARKLING Reason=bad DIMM, Slot=3 [root@2026-01-01T00:00:00]");
        QCOMPARE(parsed.flags, QStringList{"sparkling"});
        QCOMPARE(parsed.reason, "bad DIMM, Slot=3");
        QCOMPARE(valueOf(parseQueue(queueRow("70", "gpu", "NEW_STATE"), "|")).value(0).state, "new_state");
    }

    void otherTextIsNeverAnEmptyCluster()
    {
        for (const QString &other :
             QStringList{"slurm_load_node error: Socket timed out\n", "<html>", "NodeName=n1 Arch=x"}) {
            QVERIFY(!parseNodes(other));
            QVERIFY(!parsePartitions(other));
            QVERIFY(!parseQueue(other, "|"));
            QVERIFY(!parseJobDetails(other));
            QVERIFY(!parseSubmission("sbatch", other));
        }
        QVERIFY(!parseNodes({}));
    }

    void damagedOutputNeverGivesImpossibleFigures()
    {
        const QString record = "NodeName=n1 CPUAlloc=2 CPUTot=16 Gres=gpu:a:2(S:0),gpu:b:2,shard:8 "
                               "GresUsed=gpu:a:1(IDX:0),gpu:b:0,shard:3(3/4,0/4) State=MIXED AllocTRES=gres/gpu=1";
        QRandomGenerator random(7);
        for (int round = 0; round < 3000; ++round) {
            QString damaged = record;
            for (int cut = 0; cut < 3; ++cut)
                damaged.replace(random.bounded(damaged.size()), random.bounded(3),
                                record.mid(random.bounded(record.size()), 2));
            for (const Accelerator &item : sumAccelerators(parseNodes(damaged).value_or(QList<Node>())))
                QVERIFY2(item.free.value_or(0) >= 0 && item.free.value_or(0) <= item.total, qPrintable(damaged));
        }
    }
};

CLOISTER_ADD_TEST(SlurmTextTest)
#include "SlurmTextTest.moc"
