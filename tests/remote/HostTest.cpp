#include "support/Clusters.h"

using namespace cloister;
using namespace cloister::test;

namespace {

Command bash(const QString &script, Command::Mode mode = Command::Mode::Capture)
{
    return {.program = "test", .script = script, .mode = mode};
}

std::unique_ptr<Cluster> openSite()
{
    QFETCH_GLOBAL(const QString, site);
    return open(site);
}

bool isRunning(const QString &commandLine)
{
    return runProgram("pgrep", {"-fx", commandLine}).exit.succeeded();
}

// Collects what a process prints.
struct Transcript
{
    explicit Transcript(Process *process)
    {
        QObject::connect(process, &Process::output, &context,
                         [this](const QByteArray &bytes) { text += QString::fromUtf8(bytes); });
    }
    void waitFor(const QString &part) const
    {
        waitUntil([&] { return text.contains(part); }, part);
    }

    QObject context;
    QString text;
};

} // namespace

// What every Host must do, with each login shell and on this machine.
class HostTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        setUpLogin();
        QTest::addColumn<QString>("site");
        QTest::newRow("bash") << u"ada@login1"_s;
        QTest::newRow("tcsh") << u"tess@login1"_s;
        QTest::newRow("zsh") << u"zed@login1"_s;
        QTest::newRow("fish") << u"finn@login1"_s;
        QTest::newRow("local") << u"local"_s;
    }

    void keepsOutputErrorsAndStatusApartFromWhatTheProfilePrints()
    {
        Command command = bash("cat; echo oops >&2; exit 3");
        command.input = "no newline";
        const Output output = runOn(*openSite(), command);
        QCOMPARE(output.standardOutput, "no newline");
        QCOMPARE(output.standardError, "oops\n");
        QCOMPARE(output.exit.status, 3);
    }

    void hasTheLoginShellsPath()
    {
        const auto cluster = openSite();
        QCOMPARE(runOn(*cluster, bash("command -v squeue")).standardOutput, "/opt/slurm/bin/squeue\n");
        VERIFY_CONTAINS(runOn(*cluster, bash("command -v squeue", Command::Mode::Terminal)).standardOutput,
                        "/opt/slurm/bin");
        VERIFY_CONTAINS(failureOf("absent", runOn(*cluster, {.program = "absent"})).message, "not found");
    }

    void passesArgumentsUnchanged()
    {
        const QStringList texts = awkwardTexts(100);
        const Output output = runOn(*openSite(), {.program = "printf", .arguments = QStringList{"%s\\0"} + texts});
        QCOMPARE(output.standardOutput.chopped(1).split(QChar::Null), texts);
        QVERIFY(!QFile::exists("/tmp/ran"));
    }

    void runsLargeCommandsSideBySide()
    {
        const auto cluster = openSite();
        const QString expected = shell("seq 300000") + u'\n';
        const auto query =
            makeQuery<QString>({.program = "seq", .arguments = {"300000"}}, [](const QString &text) { return text; });
        QStringList answers;
        cluster->connection().start(bash("sleep 600"), cluster.get());
        for (int i = 0; i < 6; ++i)
            cluster->connection().ask(query, this,
                                      [&answers](const Result<QString> &text) { answers << text.value_or(u""_s); });
        waitUntil([&answers] { return answers.size() == 6; }, "six answers");
        QVERIFY(answers == QStringList(6, expected));
    }

    void parsesOffTheCallersThread()
    {
        const auto cluster = openSite();
        const Query<QThread *> query{{.program = "true"}, [](const Output &) { return QThread::currentThread(); }};
        const auto thread = resultOf<QThread *>(
            [&](QObject *context, const auto &done) { cluster->connection().ask(query, context, done); });
        QCOMPARE_NE(valueOf(thread), QThread::currentThread());
    }

    void streamsBothWays()
    {
        const auto cluster = openSite();
        Process *process = cluster->connection().start(
            bash("while read -r word; do echo got $word; done", Command::Mode::Stream), cluster.get());
        const Transcript transcript(process);
        process->write("one\n");
        transcript.waitFor("got one");
        process->write("two\n");
        transcript.waitFor("got two");
    }

    void aTerminalHasASizeThatCanChange()
    {
        const auto cluster = openSite();
        Process *process = cluster->connection().start(
            bash("while stty size; do sleep 0.1; done", Command::Mode::Terminal), cluster.get());
        const Transcript transcript(process);
        transcript.waitFor("24 80");
        process->resize({132, 40});
        transcript.waitFor("40 132");
    }

    void aTimeLimitEndsTheCommandAndItsChildren()
    {
        const auto cluster = openSite();
        Command command = bash("sleep 601 & sleep 601");
        command.timeLimit = 1s;
        QCOMPARE(runOn(*cluster, command).exit.kind, Exit::Kind::TimedOut);
        waitUntil([] { return !isRunning("sleep 601"); }, "the children to end");
    }

    void closingLeavesNoProcess()
    {
        auto cluster = openSite();
        cluster->connection().start(bash("sleep 602", Command::Mode::Stream), cluster.get());
        waitUntil([] { return isRunning("sleep 602"); }, "the command to start");
        const QString user = cluster->identity().user;
        cluster.reset();
        waitUntil([] { return !isRunning("sleep 602"); }, "the command to end");
        if (user != u"root")
            waitForNoProcesses(user);
    }
};

CLOISTER_TEST_MAIN(HostTest)
#include "HostTest.moc"
