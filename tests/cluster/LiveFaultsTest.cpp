#include "cluster/gpus/GpuWatch.h"
#include "cluster/jobs/JobSubmitter.h"
#include "cluster/session/Reconnection.h"
#include "cluster/software/Environments.h"
#include "support/Builds.h"
#include "support/Clusters.h"
#include "support/Link.h"
#include "support/Transfers.h"

#include <QProcess>
#include <QSignalSpy>

using namespace cloister;
using namespace cloister::test;

namespace {

// The real tool, which holds back its answer to a call with that word for as long as the "hold" switch is on.
void holdAnswersOf(const QString &tool, const QString &word)
{
    writeFile("/opt/site/bin/"_L1 + tool, uR"(#!/bin/bash
[[ $* == *%2* && $* != *--test-only* ]] || exec /opt/slurm/bin/%1 "$@"
answer=$(/opt/slurm/bin/%1 "$@") || exit
touch %3held-%1
while [ -e %3hold ]; do sleep 0.1; done
echo "$answer"
)"_s.arg(tool, word, switches)
                                              .toUtf8());
}

bool isSwitchedOn(const QString &name)
{
    return QFile::exists(switches + name);
}

void restartSshd()
{
    shell("pkill -KILL -f '^sshd(-session)?:'; while pgrep -f '^sshd:'; do sleep 0.1; done");
    shell("/usr/sbin/sshd -f " CLOISTER_SOURCES "/tests/cluster/config/sshd_config -o ListenAddress=login1");
}

void restartController()
{
    shell("pkill -x slurmctld; while pgrep -x slurmctld; do sleep 0.1; done; slurmctld");
}

} // namespace

// Each fault strikes while a poll, a stream, a submission, an upload and a build are all under way.
class LiveFaultsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpToyChannel();
        shell("install -D /cache/conda/micromamba /opt/site/bin/micromamba; head -c 12M /dev/urandom >~/big");
        holdAnswersOf("sbatch", "");
        holdAnswersOf("scontrol", "node");
        startJob("bob", "--gres=gpu:1");
    }

    void nothingIsLost_data()
    {
        QTest::addColumn<bool>("losesConnection");
        QTest::newRow("cut") << true;
        QTest::newRow("stall") << true;
        QTest::newRow("sshd") << true;
        QTest::newRow("fragment") << false;
        QTest::newRow("slurmctld") << false;
        QTest::newRow("hang") << false;
    }

    void nothingIsLost()
    {
        QFETCH(const bool, losesConnection);
        const QString fault = QString::fromUtf8(QTest::currentDataTag());
        Link link;
        const auto cluster = openWithChoices(link.site("bob"));
        const Reconnection reconnection(*cluster);
        const QDateTime nodesBefore = cluster->nodes().updated();

        shell(u"cd %1; rm -f held-* linking; touch hold slow"_s.arg(switches));
        EnvironmentBuild build(*cluster, planEnvironment(toyForm(fault, {"slow"}), cluster->choices()));
        const QSignalSpy built(&build, &EnvironmentBuild::finished);
        GpuWatch gpus(cluster->jobs());
        const QSignalSpy readings(&gpus, &GpuWatch::sampled);
        gpus.setJobsInView(this, true);
        cluster->myJobs().setWanted(this, true);
        waitUntil([&] { return isSwitchedOn("linking") && !readings.isEmpty(); }, "the build and the stream");

        cluster->nodes().setWanted(this, true);
        cluster->nodes().refresh();
        JobSubmitter submitter(cluster->jobs());
        std::optional<Result<QString>> submitted;
        whenDone(submitter.submit({.kind = JobForm::Kind::Batch, .name = fault, .gpus = 0, .command = "sleep 600"},
                                  cluster->choices()),
                 [&submitted](const Result<QString> &id) { submitted = id; });
        waitUntil([] { return isSwitchedOn("held-sbatch") && isSwitchedOn("held-scontrol"); },
                  "the submission and the poll");

        link.setSlow(true);
        const QString folder = asUser("bob", "mktemp -d");
        Transfer upload(*cluster, uploading(QDir::home().filePath("big"), folder));
        upload.start();
        waitUntil([&upload] { return upload.fraction() > 0; }, "the upload");
        QVERIFY(upload.isActive() && build.isRunning() && !submitted);

        strike(fault, link);
        link.setSlow(false);
        if (losesConnection) {
            waitUntil([&] { return reconnection.isTrying(); }, "the loss to be noticed");
            waitUntil([&] { return cluster->nodes().failure().has_value(); }, "the poll to fail");
            QVERIFY(!cluster->nodes().value().isEmpty());
        }
        // While two tools still hang, all else goes on.
        waitUntil([&upload] { return upload.state() == Transfer::State::Done; }, "the upload to end");
        waitUntil([&readings, before = readings.size()] { return readings.size() > before + 1; }, "more readings");
        QCOMPARE(cluster->nodes().updated(), nodesBefore);

        shell(u"cd %1; rm hold slow"_s.arg(switches));
        waitUntil([&] { return submitted && !built.isEmpty() && cluster->nodes().updated() > nodesBefore; },
                  "the rest to end");
        QCOMPARE(shell("squeue -h -t all -o %i -n "_L1 + fault), valueOf(submitted.value_or(fail({}))));
        QCOMPARE(errorText(built[0][0].value<Result<void>>()), "");
        QCOMPARE(shell(u"cmp ~/big %1/big && ls -A %1"_s.arg(folder)), "big");
        QCOMPARE(link.connectionCount() > 1, losesConnection);
        // The lost login's monitor has ended by itself.
        waitUntil([] { return monitorSteps().size() == 1; }, "one monitoring step");
        shell("scancel -n "_L1 + fault);
    }

    void aKilledProgramLeavesNothingEvenIfTheServerHearsNothing()
    {
        waitUntil([] { return monitorSteps().isEmpty(); }, "earlier monitors to end");
        Link link;
        QProcess program;
        program.start(CLOISTER_PROGRAM, {"gpus", link.site("bob")});
        waitUntil([&program] { return program.bytesAvailable() > 0; }, "a reading");
        QCOMPARE(monitorSteps().size(), 1);
        link.stall();
        program.kill();
        program.waitForFinished();
        waitUntil(
            [] {
                return monitorSteps().isEmpty() && shell("pgrep -u bob -f 'cloister|gpu-monitor' || true").isEmpty();
            },
            "its processes to end");
    }

private:
    static void strike(const QString &fault, Link &link)
    {
        if (fault == u"cut")
            link.cut();
        else if (fault == u"stall")
            link.stall();
        else if (fault == u"sshd")
            restartSshd();
        else if (fault == u"slurmctld")
            restartController();
        link.setFragmenting(fault == u"fragment");
    }
};

CLOISTER_ADD_TEST(LiveFaultsTest)
#include "LiveFaultsTest.moc"
