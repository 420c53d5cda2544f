#include "base/Text.h"
#include "cluster/jobs/LogReading.h"
#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/charts/LineChart.h"

#include <QPlainTextEdit>
#include <QTextBlock>

using namespace cloister;
using namespace cloister::test;

namespace {

void showJob(Screen &screen, const QString &id)
{
    screen.connectTo("ada@test");
    screen.window().showSite(*screen.window().dashboard(), "job", id);
}

QString markedLine(Screen &screen)
{
    return screen.find<QPlainTextEdit>("logPlace")->textCursor().block().text();
}

} // namespace

class LiveJobPageTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }
    void cleanup() { cancelAllJobs(); }

    void aFailureIsExplainedAndItsLogSearchedAndCharted()
    {
        const QString id = submit(
            "ada", "-o long.log",
            R"(echo 'ValueError: early'; seq 200000 | sed 's/.*/step & loss=0.& test error: 0.1/'; echo 'torch.OutOfMemoryError: CUDA out of memory.'; exit 1)");
        waitForState(id, "FAILED");
        Screen screen;
        showJob(screen, id);
        screen.waitFor("The GPU ran out of memory. Try a smaller batch size");

        screen.click("firstError");
        waitUntil([&screen] { return markedLine(screen) == u"ValueError: early"; }, "the first error");
        screen.fill("searchLog", "STEP 777 \n");
        waitUntil([&screen] { return markedLine(screen) == u"step 777 loss=0.777 test error: 0.1"; }, "the match");
        screen.fill("searchLog", "-$(x\n");
        screen.waitFor("is not in this log");

        screen.click("chartsBeside");
        screen.waitFor("about 0.2, from samples");
        const QList<QPointF> points = screen.find<LineChart>()->plot().lines.value(0).points;
        QVERIFY2(points.first().x() < 1000 && points.last().x() > 199'000, "the whole run is charted");
        screen.clickTab("Script");
        screen.waitFor("seq 200000");
    }

    void aSearchFindsMatchesInsideProgressBarsAndBinaryLogs()
    {
        const QString path = writeFile("/users/ada/odd.log", QByteArray("\0\xff a\n", 5) + QByteArray(5000, 'x')
                                                                 + "Key 1\r\x1b[1mkey 2\x1b[0m\n");
        const auto cluster = open("ada@test");
        const QList<LogHit> hits = valueOf(resultOf(searchLog(*cluster, path, "key", Qt::CaseInsensitive, qApp)));
        QCOMPARE(hits.size(), 2);
        QVERIFY(hits[0].offset == 5005 && hits[0].line.endsWith("xKey 1"_L1) && hits[0].line.size() < 300);
        QCOMPARE(hits[1].line, "key 2");
        QCOMPARE(valueOf(resultOf(searchLog(*cluster, path, "key", Qt::CaseSensitive, qApp))).size(), 1);
        VERIFY_CONTAINS(errorOf(resultOf(searchLog(*cluster, "/users/ada/none", "key", Qt::CaseSensitive, qApp))),
                        "No such file");
    }

    void anErrorBeforeTheLastCommandIsPointedOut()
    {
        const QString id = submit("ada", "", "python3 -c 'import absent'; echo done");
        waitForState(id, "COMPLETED");
        Screen screen;
        showJob(screen, id);
        screen.waitFor("Finished, but its log has an error");
    }

    void dependenciesAreLinksWithTheirNames()
    {
        const QString first = submit("ada", "--hold -J prepare");
        Screen screen;
        showJob(screen, submit("ada", "-J train -d afterok:"_L1 + first));
        screen.waitFor(first + " prepare (held)"_L1);
        screen.click("awaitedJob");
        screen.waitFor("held by you");
    }

    void whatEndedWhileCloisterWasClosedIsToldOnce()
    {
        forgetStoredFiles();
        setUpLogin();
        const auto visit = [](const std::function<void(Screen &)> &look) {
            Screen screen;
            screen.connectTo("bob@test");
            screen.waitFor("You have no jobs");
            look(screen);
        };
        visit([](Screen &) { QTest::qWait(1s); });
        const QString failed = submit("bob", "-J overnight", "sleep 1; exit 3");
        const QString finished = submit("bob", "-J fine", "sleep 1");
        waitUntil(
            [&] { return shell(u"sacct -n -X -P -o State -j %1,%2"_s.arg(failed, finished)) == u"FAILED\nCOMPLETED"; },
            "accounting");
        QTest::qWait(1s);
        visit([&](Screen &screen) {
            screen.waitFor(u"While you were away, job %1 overnight failed. Exit code 3."_s.arg(failed));
            screen.waitFor(u"While you were away, 1 job finished. %1 fine."_s.arg(finished));
        });
        visit([](Screen &screen) {
            QTest::qWait(2s);
            QVERIFY(!screen.text().contains("While you were away"_L1));
        });
    }

    void aKeptShellComesBackByItselfBesideItsCharts()
    {
        Screen screen;
        screen.connectTo("ada@test");
        screen.click("startJob");
        screen.click("detachable");
        screen.click("run");
        screen.waitFor("ada@gpu");
        screen.typeLine("kept=$((6 * 7))");
        screen.click("chartsBeside");
        screen.waitFor("Utilisation (%)");
        screen.click("chartsBeside");
        cutConnectionsOf("ada");
        screen.waitFor("comes back when");
        screen.waitForNo("comes back when");
        screen.waitFor("kept=");
        screen.typeLine("echo is $kept");
        screen.waitFor("is 42");
    }

    void logsPrintsAllOfALogAndFollowsItToTheEnd()
    {
        const QString id = submit("ada", "--begin=now+3", "seq 300000; sleep 3; echo last");
        VERIFY_CONTAINS(cloisterRefuses({"logs", "ada@test", "987654"}), "You have no job 987654");
        const QString followed = cloisterPrints({"logs", "ada@test", id, "--follow"});
        QCOMPARE(followed, readText(u"/users/ada/slurm-%1.out"_s.arg(id)));
        QVERIFY(followed.startsWith("1\n2\n"_L1) && followed.endsWith("300000\nlast\n"_L1));
        QCOMPARE(cloisterPrints({"logs", "ada@test", id}), followed);
        VERIFY_CONTAINS(cloisterRefuses({"logs", "ada@test", submit("ada", "--hold")}), "has not started");
        VERIFY_CONTAINS(cloisterRefuses({"logs", "ada@test", submit("ada", "--hold -a 1-2")}), "Choose one");
    }
};

CLOISTER_ADD_TEST(LiveJobPageTest)
#include "LiveJobPageTest.moc"
