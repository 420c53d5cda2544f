#include "base/Json.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/sites/AllSites.h"
#include "cluster/wording/Wording.h"
#include "support/Clusters.h"
#include "support/Screen.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

namespace {

// "1; 3 idle, but ..."
QString freeOn(const QString &node, const QString &user = "ada")
{
    const Accelerator gpus = findBy(fetch(open(user + "@test"_L1)->nodes()), &Node::name, node).accelerators.first();
    return (QStringList{numberText(gpus.free)} + freeNotes(gpus)).join("; "_L1);
}

} // namespace

class FreeGpusTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }

    void init() { become({}); }

    void memoryThatIsTakenLeavesGpusIdle()
    {
        startJob("bob", "-w gpu1 --mem=0 --gres=gpu:1");
        const Json status =
            Json::parse(cloisterPrints({"status", "ada@test", "--only", "nodes", "--json"}).toStdString());
        const Json taken = status.at("nodes").at(1).at("accelerators").at(0);
        QCOMPARE(status.at("nodes").at(1).at("name"), "gpu1");
        QCOMPARE(taken.at("idle"), 3);
        QCOMPARE(taken.at("free"), 0);
        QCOMPARE(taken.at("why_not_free"), "the node's memory is taken");
        QVERIFY(status.at("nodes").at(2).at("accelerators").at(0).at("why_not_free").is_null());
        VERIFY_CONTAINS(cloisterPrints({"status", "ada@test", "--only", "nodes"}),
                        "3 idle, but the node's memory is taken");

        Screen screen;
        screen.connectTo("ada@test");
        screen.waitFor("3 idle, but the node's memory is taken");

        become("memory-not-counted");
        startJob("bob", "-w gpu1 --mem=0 --gres=gpu:1");
        QCOMPARE(freeOn("gpu1"), "3");
    }

    void eachGpuNeedsItsShareOfTheNode()
    {
        become("shares-for-each-gpu");
        startJob("bob", "-w gpu1 --mem=15G");
        QCOMPARE(freeOn("gpu1"), "2; 2 idle, but the node's memory is taken");
        startJob("bob", "-w gpu1 -c 11 --mem=1G");
        QCOMPARE(freeOn("gpu1"), "1; 3 idle, but the node's CPUs are taken");
    }

    void aPartitionThatIsDownHasNothingFree()
    {
        shell("scontrol update PartitionName=infer State=DOWN");
        QCOMPARE(freeOn("t4a"), "0; 2 idle, but the partition infer is down");
    }

    void aPartitionForLargeJobsOnlyHasNothingFree()
    {
        shell("scontrol update PartitionName=infer MinNodes=2");
        QCOMPARE(freeOn("t4a"), "0; 2 idle, but the partition infer does not take one-node jobs");
    }

    void nothingIsFreeWithoutAnAccount()
    {
        shell("useradd --create-home --base-dir /users --shell /bin/bash --password '*' --no-log-init newcomer && "
              "cp -r /users/bob/.ssh /users/newcomer && chown -R newcomer /users/newcomer");
        const Output status = runCloister({"status", "newcomer@login1", "--only", "nodes"});
        VERIFY_CONTAINS(status.standardOutput, "you have no account to run jobs under");
    }

    void aLabsNodesAreFreeOnlyForTheLab()
    {
        become("lab-partitions");
        QCOMPARE(freeOn("gpu1"), "0; 4 idle, but you may not use the partition bygroup");
        QCOMPARE(freeOn("gpu2"), "0; 4 idle, but you may not use the partition byaccount");
        QCOMPARE(freeOn("acc1"), "0; 4 idle, but you may not use the partition byqos");
        QCOMPARE(freeOn("t4a"), "2");
        QCOMPARE(withDefaults({}, openWithChoices("ada@test")->choices()).partition, "public");

        // Her account is below the one that the partition names.
        asUser("lena", "srun --immediate -p byaccount --gres=gpu:1 true");
        const Choices lenas = openWithChoices("lena@test")->choices();
        QVERIFY(std::ranges::all_of(lenas.partitions, &PartitionChoice::isOpenToUser));
        QCOMPARE(withDefaults({}, lenas).partition, "bygroup");
        QCOMPARE(freeOn("acc1", "lena"), "4");
    }

    void aNodeThatIsPromisedToAWaitingJobIsNotFree()
    {
        startJob("bob", "-w gpu1 -t 10");
        submit("bob", "-N 2 -t 10 --exclusive");
        waitUntil([] { return shell("scontrol show node gpu2").contains("PLANNED"_L1); }, "Slurm to plan");
        QCOMPARE(freeOn("gpu2"), "0; 4 idle, but the node is promised to a waiting job, so only a short job fits");
    }

    void gpusAreFreeUntilMaintenanceBegins()
    {
        shell("scontrol create ReservationName=works StartTime=now+3minutes Duration=60 Users=root Flags=MAINT "
              "Nodes=gpu1");
        const QDateTime start = valueOf(resultOf(open("ada@test")->scheduler().fetchReservations(this))).first().start;
        QCOMPARE(freeOn("gpu1"), u"4; 4 free until %1, when maintenance begins"_s.arg(formatMoment(start)));
    }

    void aReservedNodeIsFreeForThoseInTheReservation_data()
    {
        QTest::addColumn<QString>("site");
        QTest::newRow("plain") << "";
        QTest::newRow("others cannot see it") << "private-data";
    }

    void aReservedNodeIsFreeForThoseInTheReservation()
    {
        QFETCH(const QString, site);
        become(site);
        shell("scontrol create ReservationName=course StartTime=now Duration=60 Accounts=beta Nodes=gpu1");
        waitUntil([] { return shell("scontrol show node gpu1").contains("RESERVED"_L1); }, "the node's flag");
        QCOMPARE(freeOn("gpu1"), "4; 4 free in your reservation, course");
        QCOMPARE(freeOn("gpu1", "bob"), "0; 4 idle, but the node is reserved for other people");
    }

    void aPartitionOffersOnlyWhatIsFreeThroughIt()
    {
        shell("scontrol update PartitionName=test State=DOWN");
        const Choices choices = openWithChoices("ada@test")->choices();
        QCOMPARE(choices.partition("gpu")->accelerators.first().free, 8);
        QCOMPARE(choices.partition("test")->accelerators.first().free, 0);
    }

    void aClusterCountsOnceHoweverItIsReached()
    {
        startJob("ada", "--gres=gpu:1");
        const QString otherFile =
            writeFile("other.json", R"({"format_version": 1, "host": "ada@vis1", "nodes": [{"names": "viz9"}]})");
        const std::array clusters{open("ada@test"), open(otherFile)};
        AllSites all;
        for (const auto &cluster : clusters) {
            fetch(cluster->nodes());
            fetch(cluster->myJobs());
            all.add(*cluster);
        }
        const Accelerator v100 = freeByModel(all.summaries(), false).first().sum;
        QCOMPARE(v100.total, 12);
        QCOMPARE(v100.free, 7);
        QCOMPARE(jobsAcross(all.summaries()).size(), 1);
    }
};

CLOISTER_ADD_TEST(FreeGpusTest)
#include "FreeGpusTest.moc"
