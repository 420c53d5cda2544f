#include "base/Json.h"
#include "support/Screen.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

class DemoPodTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { forgetStoredFiles(); }

    void statusShowsThePodAndNoScheduler()
    {
        const Output text = runCloister({"status", "demo-ipu"});
        VERIFY_CONTAINS(text.standardOutput, "4 IPU-Machines");
        QCOMPARE(text.standardError, "");
        QVERIFY(!text.standardOutput.contains("Slurm"_L1));
        const Json status = Json::parse(runCloister({"status", "demo-ipu", "--json"}).standardOutput.toStdString());
        QCOMPARE(status["nodes"][0]["accelerators"][0]["total"].get<int>(), 16);
        QCOMPARE(status["ipu_pod"]["partitions"][0]["free"].get<int>(), 4);
        QVERIFY(status["problems"].empty() && status["jobs"].empty());
    }

    void theHostIsReadOnceAPoll()
    {
        const auto cluster = open("demo-ipu");
        for (Feed *feed : std::initializer_list<Feed *>{&cluster->nodes(), &cluster->hostLoad(), &cluster->ipuPod()})
            feed->setWanted(this, true);
        fetch(cluster->nodes());
        QVERIFY(cluster->hostLoad().hasData() && cluster->ipuPod().hasData());
        QVERIFY(cluster->nodes().pause().has_value());
        QVERIFY(!cluster->hostLoad().pause() && !cluster->ipuPod().pause());
    }

    void itsStateIsApartFromTheClusters()
    {
        QCOMPARE(fetch(open("demo-ipu")->sdks()).size(), 1);
        QCOMPARE(fetch(open("demo")->sdks()).size(), 0);
        QCOMPARE(fetch(open("demo")->environments()).size(), 1);
        QCOMPARE(fetch(open("demo-ipu")->environments()).size(), 0);
    }

    void theWindowShowsWhoIsAttachedAndTheReadings()
    {
        Screen screen;
        screen.connectTo("demo-ipu");
        screen.waitFor(u"4 IPUs · python bert.py"_s);
        QVERIFY(!screen.text().contains("Slurm"_L1));
        screen.click("gpusLink");
        screen.waitFor("pod16 IPU 7 | M2000 | 0 %");
        screen.goTo("Nodes");
        screen.waitFor("research (yours) | Active | 8 | 4");
        screen.waitFor("10.1.5.3 | M2000 | language | 0 | python bert.py (user08");
        screen.clickTab("Map");
        screen.waitFor("Partly in use");
    }

    void learnIsAboutIpusAndNotAboutJobs()
    {
        Screen screen;
        screen.connectTo("demo-ipu");
        screen.goTo("Learn");
        screen.clickTab("First steps and words");
        const QString lessons = screen.find("lessons")->property("plainText").toString();
        VERIFY_CONTAINS(lessons, "V-IPU partition");
        QVERIFY(!lessons.contains("Start a job"_L1));
    }

    void theTerminalKnowsGraphcoresTools()
    {
        Screen screen;
        screen.connectTo("demo-ipu");
        screen.goTo("Terminal");
        screen.click("stateAction");
        screen.waitFor("ada@pod16");
        screen.typeLine("popc --version");
        screen.waitFor("POPLAR version 3.3.0");
        screen.typeLine("poprun --num-instances 2 --num-replicas 2 --offline-mode=1 echo \"Hello world!\"");
        screen.waitFor("[1,1]<stdout>:Hello world!");
        screen.typeLine("vipu list partitions");
        screen.waitFor("ACTIVE");
        screen.typeLine("gc-monitor");
        screen.waitFor("python gnn.py");
    }
};

CLOISTER_ADD_TEST(DemoPodTest)
#include "DemoPodTest.moc"
