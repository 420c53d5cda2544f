#include "base/Text.h"
#include "cluster/sites/SiteDiscovery.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/nodes/NodeDetails.h"
#include "widgets/window/Dashboard.h"

#include <QClipboard>
#include <QSignalSpy>

using namespace cloister;
using namespace cloister::test;

class DemoWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { forgetStoredFiles(); }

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

    void aSiteOfWhichAllIsKnownCanBeAdded()
    {
        const auto cluster = open("demo");
        for (Feed *feed : QList<Feed *>{&cluster->nodes(), &cluster->partitions(), &cluster->associations(),
                                        &cluster->modules(), &cluster->environments()})
            refresh(*feed);
        SiteDiscovery discovery(*cluster);
        const QSignalSpy finished(&discovery, &SiteDiscovery::finished);
        discovery.start();
        waitUntil([&finished] { return !finished.isEmpty(); }, "the site to be described");
        QVERIFY(!discovery.site().partitions.isEmpty());
    }

    void aNodesFactsAreNeverCutOff()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.goTo("Nodes");
        waitUntil([&screen] { return screen.window().isReady(); }, "the nodes");
        for (const auto &[node, fact] : {std::pair("gpu001", "(ada)"), {"pod1", "IPU"}, {"infer001", "(user"}}) {
            screen.window().dashboard()->showPage("nodes", QLatin1StringView(node));
            screen.waitFor(QLatin1StringView(fact));
            const auto isCut = [](const QLabel *label) {
                return label->isVisible() && label->height() < label->heightForWidth(label->width());
            };
            QTest::qWait(50ms); // For the layout
            waitUntil([&] { return std::ranges::none_of(screen.find<NodeDetails>()->findChildren<QLabel *>(), isCut); },
                      "each fact to have its height");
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

    void aCpuOnlyBuildIsRefusedAndARecipesTermsMustBeTicked()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("newEnvironment");
        screen.fill("package", "pytorch");
        screen.click("run");
        screen.waitFor("cannot use a GPU");
        screen.waitFor("To build for CPUs on purpose");
        screen.choose("recipe", "jax");
        screen.click("recipeFix");
        screen.waitFor("Anaconda's terms of service");
        QVERIFY(!screen.find("run")->isEnabled());
        screen.click("terms");
        screen.click("run");
        screen.click("testOnGpu");
        screen.waitFor("torch.cuda.is_available()");
    }

    void anEnvironmentStartsFromAFileOrFromAnother()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("newEnvironment");
        screen.waitFor("/ppc64le/envs/gpuenv");
        screen.pick("startFrom", "A file on the cluster");
        screen.click("confirm");
        screen.waitFor("conda env update --prefix");
        screen.pick("startFrom", "The packages of torch");
        screen.waitFor("pytorch=2.1.2");
    }

    void emptyingACacheFreesTheHomeFolder()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.goTo("Storage");
        screen.waitFor("18.2 of 20 GB");
        screen.click("whatUsesIt");
        screen.click("cleanCache");
        screen.click("confirm");
        screen.clickTab("Quotas");
        screen.waitFor("13.1 of 20 GB");
    }

    void unsentAnswersCanBeBroughtBack()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.fill("time", "1d");
        screen.choose("partition", "test");
        screen.waitFor("test allows at most 30 minutes");
        screen.pick("templates", "Reset the form");
        screen.click("noticeAction");
        screen.waitFor("--time=1-00:00:00");
    }

    void aRefusalStandsBesideItsField()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.click("startJob");
        screen.waitFor("-A bddemo01");
        screen.fill("time", "3d");
        screen.waitFor("gpu allows at most 2 days");
        QVERIFY(screen.find("run")->isEnabled());
        screen.fill("time", "soon");
        screen.waitFor("Give a time such as");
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

CLOISTER_ADD_TEST(DemoWindowTest)
#include "DemoWindowTest.moc"
