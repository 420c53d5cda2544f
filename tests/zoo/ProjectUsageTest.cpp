#include "base/Json.h"
#include "base/Text.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/charts/BarChart.h"

#include <QRegularExpression>

using namespace cloister;
using namespace cloister::test;

namespace {

Json usageOf(const QString &user)
{
    return Json::parse(cloisterPrints({"usage", user + "@test"_L1, "--json"}).toStdString());
}

} // namespace

class ProjectUsageTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpLogin();
        shell("sacctmgr -i modify account alpha set GrpTRESMins=gres/gpu=6000");
        const QString restarted = startJob("ada", "--gres=gpu:2 -c 3");
        const QString done = submit("bob", "--gres=gpu:1", "sleep 2");
        const QString elsewhere = submit("ada", "-A beta --gres=gpu:1", "sleep 1");
        waitForState(done, "COMPLETED");
        waitForState(elsewhere, "COMPLETED");
        shell("scontrol requeue "_L1 + restarted);
        hurryRestart(restarted);
        QTest::qWait(2s);
        cancelAllJobs();
        waitUntil(
            [] {
                return shell("sacct -a -n -X -D -P -o State").count(QRegularExpression("COMPLETED|REQUEUED|CANCELLED"))
                       == 4;
            },
            "accounting");
    }

    void useByMemberAgreesWithSreport()
    {
        const QString period = R"sh($(date -d -1hour +%FT%H:00:00) $(date -d +1hour +%FT%H:00:00))sh";
        const QString report =
            u"set -- %1; sacctmgr -i rollup $1 $2 >/dev/null; sreport -n -P -t seconds -T gres/gpu,cpu cluster "
            "AccountUtilizationByUser start=$1 end=$2 format=Account,Login,TresName,Used | grep -v '^root' | LC_ALL=C sort"_s
                .arg(period);
        QString sreport;
        waitUntil([&] { return !(sreport = shell(report)).isEmpty(); }, "the roll-up");
        QStringList ours;
        const Json usage = usageOf("ada");
        for (const Json &project : usage.at("projects")) {
            Json rows = project.at("members");
            rows.push_back(project);
            for (const Json &row : rows) {
                const QString start =
                    u"%1|%2|"_s.arg(project.at("account").get<QString>(), row.value("user", QString()));
                ours << start + u"cpu|%1"_s.arg(row.at("cpu_seconds").get<int>())
                     << start + u"gres/gpu|%1"_s.arg(row.at("gpu_seconds").get<int>());
            }
        }
        ours.sort();
        QCOMPARE(ours.size(), 10);
        QCOMPARE(ours.join(u'\n'), sreport);
        QCOMPARE(usage.at("projects")[0].at("allocations")[0].at("limit_seconds").get<int>(), 360'000);
    }

    void anAllocationInTheProjectsDefaultQosIsFound()
    {
        shell("sacctmgr -i add qos beta-hours GrpTRESMins=gres/gpu=120,cpu=600 Flags=NoDecay && "
              "sacctmgr -i modify account beta set QOS+=beta-hours DefaultQOS=beta-hours");
        Json allocations;
        waitUntil([&] { return !(allocations = usageOf("ada").at("projects")[1].at("allocations")).empty(); },
                  "the QOS");
        QCOMPARE(allocations.size(), 2);
        QCOMPARE(allocations[1].at("resource").get<QString>(), "gres/gpu");
        QCOMPARE(allocations[1].at("scope").get<QString>(), "project");
        QCOMPARE(allocations[1].at("left_seconds").get<int>(), 7200);
    }

    void theWindowAsksOnlyOnRequestAndKeepsTheAnswer()
    {
        forgetStoredFiles();
        setUpLogin();
        for (const bool isFirstVisit : {true, false}) {
            Screen screen;
            screen.connectTo("ada@test");
            screen.goTo("Jobs");
            screen.clickTab("Project");
            if (isFirstVisit)
                screen.click("stateAction");
            screen.waitFor("of 100 GPU-hours used");
            screen.waitFor("after 7 days, only half");
            QCOMPARE(screen.find<BarChart>()->items().value(1).label, "bob");

            screen.click("startJob");
            screen.fill("time", "10h");
            screen.waitFor("up to 10 GPU-hours, 10 % of what the project has left");
            screen.fill("time", "30m");
            screen.click("typicalWaits");
            screen.waitFor("2 jobs with about this many GPUs");
        }
    }

    void whatTheSiteHidesIsSaidAndNotGuessed()
    {
        become("private-data");
        const Json project = usageOf("ada").at("projects")[0];
        VERIFY_CONTAINS(project.at("notes")[0].get<QString>(), "does not show how much of its allocation");
        for (const Json &allocation : project.at("allocations"))
            QVERIFY(allocation.at("used_seconds").is_null() && allocation.at("runs_out").is_null());
    }
};

CLOISTER_ADD_TEST(ProjectUsageTest)
#include "ProjectUsageTest.moc"
