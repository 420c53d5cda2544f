#include "model/Text.h"
#include "support/Screen.h"
#include "support/Test.h"

#include <QClipboard>

using namespace cloister;
using namespace cloister::test;

class DemoWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { shell("rm -rf ~/.local ~/.config"); }

    void theWelcomePageOffersTheWaysIn()
    {
        Screen screen;
        QVERIFY(screen.isShown("bede") && screen.isShown("local") && !screen.isShown("bede-2020"));
        screen.fill("host", "not a host");
        screen.click("connect");
        screen.waitFor("is not a site");
        screen.click("demo");
        screen.waitFor("of 128");
        for (const QString &page : splitWords("Nodes Jobs GPUs Storage Environments Terminal Learn")) {
            screen.goTo(page);
            QVERIFY(screen.isShown(page.toLower()) && screen.isShown("simulated"));
        }
    }

    void anEnvironmentIsMadeAndUsedInAJob()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("newEnvironment");
        screen.fill("name", "mine");
        screen.fill("package", "numpy >= 1.20, scipy");
        screen.waitFor("'numpy>=1.20' scipy");
        screen.click("run");
        screen.click("useEnvironment");
        screen.waitFor("/ppc64le/envs/mine");
        screen.click("run");
        screen.waitFor("ada@gpu");
        screen.typeLine("nvidia-smi");
        screen.waitFor("Tesla V100");
    }

    void aRefusalStandsBesideItsField()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.waitFor("-A bddemo01");
        screen.fill("time", "3d");
        screen.waitFor("gpu allows at most 2 days");
        QVERIFY(!screen.find("run")->isEnabled());
        screen.fill("time", "20:00");
        screen.waitFor("20 minutes");
        screen.click("copyScript");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "--time=00:20:00 --pty bash");
    }

    void leavingAsksFirstIfAJobWouldEnd()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.click("run");
        screen.waitFor("ada@gpu");
        QVERIFY(!screen.window().close());
        screen.waitFor("1 interactive job");
    }
};

CLOISTER_TEST_MAIN(DemoWindowTest)
#include "DemoWindowTest.moc"
