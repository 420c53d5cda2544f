#include "base/Task.h"
#include "support/Clusters.h"

using namespace cloister;
using namespace cloister::test;

namespace {

Task<int> innerStep(Awaited<int> answer, QStringList &trace)
{
    const auto leaving = qScopeGuard([&trace] { trace << "inner left"; });
    const int value = co_await answer;
    trace << "inner went on";
    co_return value;
}

Task<int> outerStep(Awaited<int> answer, QStringList &trace)
{
    const auto leaving = qScopeGuard([&trace] { trace << "outer left"; });
    const int value = co_await innerStep(std::move(answer), trace);
    trace << "outer went on";
    co_return value + 1;
}

} // namespace

class TaskTest : public QObject
{
    Q_OBJECT

private slots:
    void stepsRunInOrderAndOnlyTheFirstAnswerCounts()
    {
        QStringList trace;
        QList<int> results;
        const Awaited<int> answer(this);
        whenDone(outerStep(answer, trace), [&results](int result) { results << result; });
        QVERIFY(trace.isEmpty());

        answer.callback()(6);
        answer.callback()(100);
        QCOMPARE(results, QList{7});
        QCOMPARE(trace, QStringList({"inner went on", "inner left", "outer went on", "outer left"}));
    }

    void anAnswerThatCameFirstIsNotWaitedFor()
    {
        QStringList trace;
        const Awaited<int> answer(this);
        answer.callback()(1);
        QVERIFY(outerStep(answer, trace).isReady());
    }

    void deletingTheContextUnwindsEveryStep()
    {
        QStringList trace;
        auto context = std::make_unique<QObject>();
        const Awaited<int> answer(context.get());
        whenDone(outerStep(answer, trace), [&trace](int) { trace << "done"; });

        context.reset();
        answer.callback()(6);
        QCOMPARE(trace, QStringList({"inner left", "outer left"}));
    }

    void deletingTheContextStopsTheCommand()
    {
        const auto cluster = open("local");
        const auto isRunning = [] { return runProgram("pgrep", {"-f", "^sleep 600.125$"}).exit.succeeded(); };
        auto context = std::make_unique<QObject>();
        bool wasAnswered = false;
        const auto query = makeQuery<QString>({.program = "sleep", .arguments = {"600.125"}}, std::identity());
        whenDone(cluster->connection().ask(query, context.get()), [&wasAnswered](const auto &) { wasAnswered = true; });
        waitUntil(isRunning, "the command to start");

        context.reset();
        waitUntil(std::not_fn(isRunning), "the command to stop");
        QVERIFY(!wasAnswered);
    }
};

CLOISTER_ADD_TEST(TaskTest)
#include "TaskTest.moc"
