#include "support/Screen.h"

using namespace cloister;
using namespace cloister::test;

class DemoOpenShiftTest : public QObject
{
    Q_OBJECT

private slots:
    void fromTheFaultToARunningWorkbench()
    {
        Screen screen;
        screen.connectTo("demo-openshift");
        screen.waitFor("MI300X free now");
        screen.goTo("Readiness");
        screen.waitFor("There is no workbench profile for amd.com/gpu");
        screen.click("mendProfile");
        screen.waitFor("key: amd.com/gpu");
        screen.click("run");
        screen.waitFor("AMD MI300X | amd.com/gpu");

        screen.click("useProfile");
        screen.waitFor("rocm-pytorch");
        screen.fill("count", "9");
        screen.click("countFix");
        screen.waitFor("has only 4 of 4 left");
        screen.fill("count", "2");
        screen.click("run");
        screen.waitFor(u"Running | 2 × MI300X"_s);
        screen.click("podReadings");
        screen.waitFor("MI300X |");

        screen.goTo("Storage");
        screen.waitFor("workbench-storage | 20 GB | Bound");
        screen.goTo("Jobs");
        screen.click("podShell");
        screen.waitFor("workbench-0:~$");
    }

    void stoppingAWorkbenchKeepsItsFiles()
    {
        Screen screen;
        screen.connectTo("demo-openshift");
        screen.waitFor("fine-tune");
        screen.goTo("Jobs");
        screen.selectRow("fine-tune-0");
        screen.click("stopWorkbench");
        screen.waitFor("The files on its volume stay");
    }

    void anotherProjectHasOtherJobs()
    {
        Screen screen;
        screen.connectTo("demo-openshift");
        screen.waitFor("fine-tune");
        screen.choose("kubeProject", "speech");
        QTest::keyClick(screen.find("kubeProject"), Qt::Key_Return);
        screen.waitFor("whisper-0");
        screen.waitForNo("fine-tune");
        screen.waitForNo("datasets");
        QVERIFY(!screen.text().contains("has ended"));
    }
};

CLOISTER_ADD_TEST(DemoOpenShiftTest)
#include "DemoOpenShiftTest.moc"
