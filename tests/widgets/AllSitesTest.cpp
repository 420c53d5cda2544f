#include "support/Screen.h"
#include "widgets/parts/Table.h"
#include "widgets/window/Dashboard.h"

#include <QMessageBox>
#include <QScrollBar>

using namespace cloister;
using namespace cloister::test;

namespace {

constexpr QKeyCombination allSitesKeys = Qt::CTRL | Qt::Key_0;
constexpr QKeyCombination connectKeys = Qt::CTRL | Qt::SHIFT | Qt::Key_O;

// The demo again, under another name and not listed.
QString twinSite()
{
    const QString demo = readText(CLOISTER_SOURCES "/resources/sites/demo.json");
    return writeFile("twin.json", QString(demo).replace("Demo cluster"_L1, "<b>R&D</b>"_L1).toUtf8());
}

void startShellJob(Screen &screen)
{
    screen.click("startJob");
    screen.click("run");
    screen.waitFor("ada@gpu");
}

void stay(Screen &screen)
{
    QTest::keyClick(screen.find<QMessageBox>(), Qt::Key_Escape);
    screen.waitForNo("Leave ");
}

} // namespace

class AllSitesTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { forgetStoredFiles(); }

    void onlyTheFirstStartShowsEveryDemo()
    {
        {
            Screen screen;
            screen.window().greet();
            waitUntil([&] { return screen.window().dashboards().size() == sites().demos().size(); }, "the demos");
            screen.waitFor("Everything here is simulated");
            screen.waitFor("V100 free now");
            QCOMPARE(screen.window().windowTitle(), u"All sites (simulated) — Cloister"_s);
            screen.click("connectAnother");
            screen.waitFor("Back to All sites");
            screen.click("back");
            screen.pickSite("Close the demos");
            screen.find("host");
            QVERIFY(!screen.isShown("back") && screen.window().dashboards().isEmpty());
        }
        Screen screen;
        screen.window().greet();
        QVERIFY(screen.find("host")->isEnabled());
        for (const Site &demo : sites().demos())
            QVERIFY(screen.isShown(demo.id));
        QCOMPARE(screen.isShown("allDemos"), sites().demos().size() > 1);
        QVERIFY(std::ranges::none_of(screen.window().findChildren<QScrollBar *>(), &QWidget::isVisible));
    }

    void figuresAndJobsLeadToTheirSite()
    {
        Screen screen;
        screen.connectTo("demo");
        screen.connectTo(twinSite());
        screen.pickSite("All sites");
        screen.waitFor("of 256");
        screen.waitFor("Demo cluster (simulated) | ");
        screen.waitFor("<b>R&D</b> (simulated) | ");
        screen.click("freeAtSite");
        QVERIFY(screen.isShown("nodes"));
        QCOMPARE(screen.window().dashboard()->cluster().site().id, "demo");

        screen.press(allSitesKeys);
        const QString id = findBy(screen.window().dashboards()[1]->cluster().myJobs().value(), &Job::name, "train").id;
        screen.selectRow("2/"_L1 + id);
        QCOMPARE(screen.window().dashboard()->cluster().site().id, "twin");
        QVERIFY(screen.isShown("job"));
        screen.waitFor(id + " train"_L1);
    }

    void workGoesOnWhileAnotherSiteIsInView()
    {
        Screen screen;
        screen.connectTo("demo");
        startShellJob(screen);
        screen.connectTo(twinSite());
        screen.click("startJob");
        screen.fill("name", "unsent");
        screen.press(Qt::CTRL | Qt::SHIFT | Qt::Key_PageDown);
        screen.typeLine("nvidia-smi");
        screen.waitFor("Tesla V100");

        screen.press(connectKeys);
        screen.fill("host", "not a host");
        screen.click("connect");
        screen.waitFor("is not a site");
        screen.press(Qt::Key_Escape);
        screen.waitFor("Tesla V100");

        screen.press(connectKeys);
        screen.fill("host", twinSite());
        screen.click("connect");
        screen.waitFor("--job-name=unsent");
        QCOMPARE(screen.window().dashboards().size(), 2);
        screen.pickSite("Disconnect from");
        screen.waitFor("Tesla V100");
        QCOMPARE(screen.window().dashboards().size(), 1);
    }

    void nodesArePolledOnlyForAPageInView()
    {
        Screen screen;
        screen.connectTo("demo");
        Feed &nodes = screen.window().dashboard()->cluster().nodes();
        const auto isWanted = [&nodes] {
            waitUntil([&nodes] { return nodes.isSettled(); }, "the nodes");
            nodes.expire();
            return nodes.isLoading();
        };
        QVERIFY(isWanted());
        screen.connectTo(twinSite());
        QVERIFY(!isWanted());
        screen.press(allSitesKeys);
        QVERIFY(isWanted());
        screen.press(connectKeys);
        QVERIFY(!isWanted());
    }

    void quittingAsksAboutEachSiteAndStayingKeepsAll()
    {
        Screen screen;
        screen.connectTo("demo");
        startShellJob(screen);
        screen.connectTo(twinSite());
        startShellJob(screen);
        for (const bool agrees : {false, true}) {
            QVERIFY(!screen.window().close());
            screen.waitFor("Leave Demo cluster?");
            screen.click("confirm");
            screen.waitFor("Leave <b>R&D</b>?");
            QCOMPARE(screen.window().dashboards().size(), 2);
            if (agrees)
                screen.click("confirm");
            else
                stay(screen);
        }
        waitUntil([&screen] { return !screen.window().isVisible(); }, "the window to close");
    }

    void theCommandLineOpensThePage()
    {
        const QString file = QDir::home().filePath("all.png");
        const Output output = runCloister({"open", "demo", "--page", "all-sites", "--screenshot", file});
        QVERIFY2(output.exit.succeeded(), qPrintable(output.standardError));
        QCOMPARE(QImage(file).size(), QSize(1280, 720));
    }
};

CLOISTER_ADD_TEST(AllSitesTest)
#include "AllSitesTest.moc"
