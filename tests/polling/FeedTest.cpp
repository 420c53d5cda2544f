#include "cluster/feeds/Feed.h"
#include "cluster/jobs/JobWait.h"
#include "model/GpuHistory.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

namespace {

// Answers at once, with whatever `answer` holds.
struct PolledFeed : FeedOf<int>
{
    explicit PolledFeed(PollBudget &pace, int requests, Seconds rest = 0s)
        : FeedOf([this](QObject *) -> Async<int> {
            ++fetches;
            co_return std::as_const(answer);
        })
    {
        pace.setRequests(*this, requests);
        setInterval(60s, rest);
        setOnline(true);
        refresh();
    }

    bool pausesAbout(Seconds period) const { return pause() >= period && pause() <= period * 1.101; }

    Result<int> answer = 1;
    int fetches = 0;
};

} // namespace

class FeedTest : public QObject
{
    Q_OBJECT

private slots:
    void aSlowSourceGetsOneRequestAtATime()
    {
        QList<Callback<int>> requests;
        FeedOf<int> feed([&requests](QObject *context) -> Async<int> {
            Awaited<Result<int>> answer(context);
            requests << answer.callback();
            co_return co_await answer;
        });
        feed.setOnline(true);
        for (int i = 0; i < 5; ++i)
            feed.refresh();
        QCOMPARE(requests.size(), 1);
        requests.value(0)(7);
        QCOMPARE(requests.size(), 2);

        requests.value(1)(fail({"squeue", "It broke."}));
        QCOMPARE(feed.value(), 7);
        QCOMPARE(valueOf(feed.failure()).source, "squeue");
    }

    void isFetchedOnlyWhileWanted()
    {
        int fetches = 0;
        FeedOf<int> feed([&fetches](QObject *) -> Async<int> { co_return ++fetches; });
        feed.setInterval(1s);
        feed.setOnline(true);
        feed.expire();
        QCoreApplication::processEvents();
        QCOMPARE(fetches, 0);
        feed.setWanted(this, true);
        waitUntil([&fetches] { return fetches == 2; }, "a second poll");
    }

    void thirtyCopiesThatStartTogetherScatter()
    {
        QList<PollBudget::Time> pauses;
        for (int copy = 0; copy < 30; ++copy) {
            PollBudget pace;
            PolledFeed feed(pace, 2);
            feed.setWanted(this, true);
            pauses << valueOf(feed.pause());
        }
        std::ranges::sort(pauses);
        QVERIFY(pauses.first() >= 60s && pauses.last() <= 90s);
        // By chance, this fails about once in ten thousand million runs.
        QVERIFY(pauses.last() - pauses.first() > 12s);
    }

    void costlyFeedsAreSlowedToTheBudget()
    {
        PollBudget pace;
        PolledFeed mine(pace, 3);
        PolledFeed everyones(pace, 6);
        mine.refresh();
        mine.setFollowed(true);
        QVERIFY(mine.pausesAbout(90s));
        QVERIFY(!everyones.pause());
        mine.setWanted(this, true);
        QVERIFY(mine.pausesAbout(60s));
        everyones.setWanted(this, true);
        QVERIFY(mine.pausesAbout(90s));
    }

    void aBusyControllerIsAskedLessAndLess_data()
    {
        QTest::addColumn<QString>("words");
        for (const char *words :
             {"Rate limit exceeded, please retry later", "Socket timed out on send/recv operation",
              "Unable to contact slurm controller (connect failure)", "Zero Bytes were transmitted or received"})
            QTest::newRow(words) << "slurm_load_jobs error: "_L1 + QLatin1StringView(words);
    }

    void aBusyControllerIsAskedLessAndLess()
    {
        QFETCH(const QString, words);
        PollBudget pace;
        PolledFeed jobs(pace, 2);
        PolledFeed nodes(pace, 2);
        nodes.refresh();
        jobs.setWanted(this, true);
        nodes.setWanted(this, true);
        jobs.answer = fail({"squeue", "It failed.", words});
        for (const Seconds period : {2min, 4min, 8min, 15min, 15min}) {
            jobs.hurry();
            QVERIFY(jobs.pausesAbout(period) && nodes.pausesAbout(period));
        }
        for (const Seconds period : {8min, 4min, 2min, 1min}) {
            nodes.refresh();
            QVERIFY(nodes.pausesAbout(period));
        }
    }

    void slowAnswersLengthenThePauseAndOtherFailuresDoNot()
    {
        PollBudget pace;
        pace.report(1s, Failure{"squeue", "Invalid user"});
        QCOMPARE(pace.period(60s, 1s), 60s);
        QCOMPARE(pace.period(60s, 5s), 150s);
        QCOMPARE(pace.period(1h, 60s), 1h);
        pace.report(11s, {});
        QCOMPARE(pace.period(60s, 1s), 120s);
    }

    void onlyAnActionMakesItBriskAndNeverWithinItsRest()
    {
        PollBudget pace;
        PolledFeed feed(pace, 2);
        feed.setWanted(this, true);
        feed.expire();
        QVERIFY(feed.pausesAbout(60s));
        feed.hurry();
        QVERIFY(feed.pausesAbout(3s));

        PolledFeed limited(pace, 2, 1h);
        limited.setWanted(this, true);
        limited.hurry();
        QCoreApplication::processEvents();
        QCOMPARE(limited.fetches, 1);
        QCOMPARE(valueOf(limited.pause()), 1h);
    }

    void aJobIsWatchedCloselyOnlyWhenAboutToStart()
    {
        const QDateTime now = QDateTime::currentDateTimeUtc();
        QVERIFY(isAboutToStart({.state = "pending", .phase = Job::Phase::Waiting}, 30s, now));
        QVERIFY(!isAboutToStart({.state = "pending", .phase = Job::Phase::Waiting}, 10min, now));
        QVERIFY(!isAboutToStart({.phase = Job::Phase::Held}, 30s, now));
        QVERIFY(!isAboutToStart({.state = "pending", .phase = Job::Phase::Waiting, .startTime = now + 1h}, 30s, now));
        QVERIFY(isAboutToStart({.state = "pending", .phase = Job::Phase::Waiting, .startTime = now + 1min}, 1h, now));
    }

    void gpuHistoryStaysBoundedAndKeepsBothEnds()
    {
        GpuHistory history;
        for (int second = 0; second < 20'000; second += 2)
            history.add({{Sample{.time = QDateTime::fromSecsSinceEpoch(second), .utilisation = 50}}});
        const QList<Sample> &samples = history.devices().first();
        QCOMPARE_LE(samples.size(), GpuHistory::capacity);
        QCOMPARE(samples.first().time.toSecsSinceEpoch(), 0);
        QCOMPARE(samples.last().time.toSecsSinceEpoch(), 19'998);
    }
};

CLOISTER_ADD_TEST(FeedTest)
#include "FeedTest.moc"
