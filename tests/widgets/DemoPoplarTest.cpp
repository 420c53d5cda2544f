#include "support/Screen.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

class DemoPoplarTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { forgetStoredFiles(); }

    void theWizardCanBeWalkedWithNoTarball()
    {
        Screen screen;
        screen.connectTo("demo-ipu");
        screen.goTo("Environments");
        screen.click("installSdk");
        screen.click("madeUpTarball");
        screen.click("tensorflow");
        screen.click("run");
        screen.waitFor("The SDK is installed");
        QVERIFY(!screen.isShown("useSdk"));
        screen.goTo("Environments");
        screen.waitFor("Poplar 3.4.0 | Ubuntu 20.04 | TensorFlow");
    }

    void aGpuClusterIsNotOfferedAnSdk()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.goTo("Environments");
        screen.waitFor("updated");
        QVERIFY(!screen.isShown("installSdk"));
        screen.click("startJob");
        screen.waitFor("--gres=gpu:1");
        QVERIFY(!screen.isShown("sdk"));
    }
};

CLOISTER_ADD_TEST(DemoPoplarTest)
#include "DemoPoplarTest.moc"
