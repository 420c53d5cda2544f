#include "cluster/Feed.h"
#include "cluster/GpuHistory.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

class FeedTest : public QObject
{
    Q_OBJECT

private slots:
    void aSlowSourceGetsOneRequestAtATime()
    {
        QList<Callback<int>> requests;
        FeedOf<int> feed([&requests](QObject *, const Callback<int> &done) { requests << done; });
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
        FeedOf<int> feed([&fetches](QObject *, const Callback<int> &done) { done(++fetches); });
        feed.setInterval(1s);
        feed.setOnline(true);
        feed.expire();
        QCoreApplication::processEvents();
        QCOMPARE(fetches, 0);
        feed.setWanted(this, true);
        waitUntil([&fetches] { return fetches == 2; }, "a second poll");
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

CLOISTER_TEST_MAIN(FeedTest)
#include "FeedTest.moc"
