#include "cluster/sites/Snapshots.h"
#include "cluster/software/EnvironmentBuild.h"
#include "cluster/software/Environments.h"
#include "cluster/storage/SpaceScan.h"
#include "support/Screen.h"
#include "widgets/login/PromptDialog.h"
#include "widgets/window/Dashboard.h"

#include <QPushButton>
#include <QSignalSpy>

using namespace cloister;
using namespace cloister::test;

namespace {

int requestsOf(const QString &user)
{
    return shell(uR"(sdiag | sed -n 's/^\s*%1\s.*count:\([0-9]*\).*/\1/p')"_s.arg(user)).toInt();
}

QList<Feed *> polledFeeds(Cluster &cluster)
{
    return {&cluster.nodes(),   &cluster.partitions(), &cluster.myJobs(),       &cluster.allJobs(),
            &cluster.history(), &cluster.fairShares(), &cluster.associations(), &cluster.qos()};
}

void waitUntilQuiet(Cluster &cluster)
{
    waitUntil(
        [&cluster] {
            const auto isBusy = [](const Feed *feed) { return feed->isWanted() && !feed->isSettled(); };
            const auto isAsking = [](const Activity &item) { return item.program == u"scontrol" && !item.exit; };
            return std::ranges::none_of(polledFeeds(cluster), isBusy)
                   && std::ranges::none_of(cluster.activity().entries(), isAsking);
        },
        "the feeds");
}

// Fetches each feed that has a poll to come, and none of which may come twice in a minute.
int mostRequestsInAMinute(Cluster &cluster)
{
    waitUntilQuiet(cluster);
    const int before = requestsOf("ada");
    for (Feed *feed : polledFeeds(cluster)) {
        if (const auto pause = feed->pause()) {
            QVERIFY(*pause >= 60s);
            feed->poll();
            waitUntil([feed] { return !feed->isLoading(); }, "the poll");
        }
    }
    return requestsOf("ada") - before;
}

void setPolicy(const QByteArray &bytes)
{
    shell("install -d -m 755 /etc/cloister");
    shell("chmod 644 "_L1 + writeFile(Policy::path, bytes));
}

Snapshot snapshotAfterVisit(const QString &site)
{
    Screen screen;
    screen.connectTo(site);
    screen.waitFor("V100 free now");
    waitUntil([&site] { return StartupRequest::read(sites(), site).snapshot.has_value(); }, "the snapshot");
    return valueOf(StartupRequest::read(sites(), site).snapshot);
}

} // namespace

class LivePolitenessTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        forgetStoredFiles();
        setUpLogin();
    }

    void cleanup()
    {
        shell("rm -rf /etc/cloister");
        cancelAllJobs();
    }

    void theControllerGetsSixRequestsAMinuteAndTwoWhenHidden()
    {
        const QString id = startJob("ada", "--gres=gpu:1");
        Screen screen;
        screen.connectTo("ada@login1");
        Dashboard &dashboard = *screen.window().dashboard();
        Cluster &cluster = dashboard.cluster();
        screen.goTo("GPUs");
        screen.waitFor("| V100 |");

        for (const QString &page : Dashboard::pageNames()) {
            dashboard.showPage(page);
            QCOMPARE_LE(mostRequestsInAMinute(cluster), PollBudget::budgetInView);
            QVERIFY2(!cluster.allJobs().isWanted(), qPrintable(page));
        }
        screen.goTo("Jobs");
        screen.clickTab("My usage");
        QCOMPARE_LE(mostRequestsInAMinute(cluster), PollBudget::budgetInView);
        screen.clickTab("Everyone's");
        QCOMPARE(mostRequestsInAMinute(cluster), PollBudget::budgetInView);

        screen.window().showMinimized();
        waitUntil([&cluster] { return !cluster.allJobs().isWanted(); }, "the page to be hidden");
        QCOMPARE(mostRequestsInAMinute(cluster), PollBudget::budgetHidden);
        // All those pages and readings took one step.
        QCOMPARE(monitorSteps().filter(id + u'.').size(), 1);
    }

    void readingsAskTheControllerNothing()
    {
        startJob("ada", "--gres=gpu:1");
        const auto cluster = open("ada@login1");
        GpuWatch gpus(cluster->jobs());
        gpus.setJobsInView(this, true);
        const QSignalSpy readings(&gpus, &GpuWatch::sampled);
        fetch(cluster->myJobs());
        waitUntil([&readings] { return !readings.isEmpty(); }, "a reading");
        const int before = requestsOf("ada");
        waitUntil([&readings] { return readings.size() >= 3; }, "more readings");
        QCOMPARE(requestsOf("ada"), before);
    }

    void theWindowObeysThePolicyAndSaysSo()
    {
        setPolicy(R"({"format_version": 1, "poll_interval": "30m", "shortest_interval": "10m", "monitor_steps": 1,
                      "disk_scans": false, "tunnels": false, "detached_work": false, "contact": "help@example.org"})");
        const QString older = startJob("ada", "--gres=gpu:1");
        const QString newer = startJob("ada", "--gres=gpu:1");
        Screen screen;
        screen.connectTo("ada@login1");
        Dashboard &dashboard = *screen.window().dashboard();
        Cluster &cluster = dashboard.cluster();
        waitUntilQuiet(cluster);
        QVERIFY(cluster.myJobs().pause() >= 30min && cluster.nodes().pause() >= 30min);

        screen.click("refresh");
        screen.waitFor("This site allows one refresh every");
        QVERIFY(!cluster.nodes().isLoading() && !cluster.myJobs().isLoading());

        const auto steps = [] { return monitorSteps().join(u'\n'); };
        waitUntil([&steps] { return !steps().isEmpty(); }, "a monitor");
        const QString unread = steps().startsWith(older + u'.') ? newer : older;
        dashboard.showPage("gpus", unread);
        screen.waitFor("live readings from 1 job at a time");
        screen.waitFor("help@example.org");
        QVERIFY(!steps().contains(u'\n'));
        screen.waitFor("Read this job instead");
        screen.click("stateAction");
        screen.waitFor("Utilisation (%)");
        waitUntil([&] { return steps().startsWith(unread + u'.') && !steps().contains(u'\n'); }, "the step to move");

        screen.goTo("Storage");
        screen.clickTab("What is using my space?");
        screen.waitFor("does not allow measuring folders");
        QVERIFY(!screen.find("searchSpace")->isEnabled());

        screen.click("startJob");
        screen.click("app");
        screen.waitFor("does not allow tunnels");
        QVERIFY(!screen.find("run")->isEnabled());
    }

    void scansAndDetachedBuildsAreRefusedBeforeTheyRun()
    {
        setPolicy(R"({"format_version": 1, "disk_scans": false, "detached_work": false})");
        const auto cluster = openWithChoices("ada@login1");
        const qint64 commands = cluster->activity().count();
        VERIFY_CONTAINS(SpaceScan(*cluster, "/users/ada", false).caveat(), "does not allow measuring");
        VERIFY_CONTAINS(errorOf(resultOf(measureFolder(*cluster, "/users/ada", this))), "does not allow measuring");
        QCOMPARE(cluster->activity().count(), commands);

        EnvironmentForm form{.name = "toy"};
        form.account = "alpha";
        const EnvironmentPlan refused = planEnvironment(form, cluster->choices());
        VERIFY_CONTAINS(refused.problems.value(0).message, "Choose a partition");
        QVERIFY(!refused.isRunnable());
        QVERIFY(refused.isRunnableByHand());
        form.partition = "gpu";
        QCOMPARE(planEnvironment(form, cluster->choices()).buildPartition, "gpu");

        const EnvironmentBuild resumed(*cluster, planResumption("/users/ada/toy"));
        VERIFY_CONTAINS(errorOf(resultOf<void>([&](QObject *context, const auto &done) {
                            connect(&resumed, &EnvironmentBuild::finished, context, done);
                        })),
                        "does not allow work that keeps running");
    }

    void theCommandLineObeysAPolicySavedOnWindows()
    {
        const QString text = "// Ours\r\n{\"format_version\": 1,\r\n\r\n\"monitor_steps\": 0, \"tunnels\": false, "
                             "\"detached_work\": false}\r\n";
        setPolicy(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text));
        startJob("ada", "--gres=gpu:1");
        const auto refusal = [](const QString &line) {
            const Output output = runCloister(splitWords(line));
            QVERIFY(!output.exit.succeeded());
            return output.standardError;
        };
        VERIFY_CONTAINS(refusal("gpus ada@login1 --samples 1"), "does not allow live readings");
        VERIFY_CONTAINS(refusal("job ada@login1 --kind jupyter"), "does not allow tunnels");
        VERIFY_CONTAINS(refusal("job ada@login1 --detachable"), "does not allow work that keeps running");
        QCOMPARE(shell("squeue -h | wc -l"), "1");
        VERIFY_CONTAINS(runCloister({"doctor", "ada@login1"}).standardOutput,
                        "no readings from inside jobs, no tunnels, no detached work");
    }

    void aPolicyThatCannotBeUsedIsReportedAndForbidsAll()
    {
        setPolicy("{\"format_version\": 1,\n\"tunnels\": true,}");
        {
            Screen screen;
            screen.connectTo("ada@login1");
            screen.waitFor("policy.json, line 2: there is a comma before the closing bracket");
            screen.waitFor("V100 free now");
            QVERIFY(!screen.window().dashboard()->cluster().policy().tunnels);
        }
        const Output status = runCloister({"status", "ada@login1", "--only", "jobs"});
        QVERIFY(status.exit.succeeded());
        VERIFY_CONTAINS(status.standardError, "strictest limits");

        setPolicy(R"({"format_version": 1})");
        for (const char *closing : {"chmod 600 /etc/cloister/policy.json", "chmod 700 /etc/cloister"}) {
            shell(QLatin1StringView(closing));
            VERIFY_CONTAINS(valueOf(open("ada@login1")->policy().warning()).message, "not a file that you may read");
        }
    }

    void aStartShowsTheSnapshotAndThenTheSite()
    {
        const QString id = startJob("ada", "--job-name=yesterday");
        QCOMPARE(snapshotAfterVisit("ada@login1").jobs.value(0).id, id);
        cancelAllJobs();

        Screen screen;
        screen.window().start(StartupRequest::read(sites()));
        // This shows the new rows. The login needs several more turns of the event loop.
        QCoreApplication::sendPostedEvents();
        for (const char *part : {"not live: from", "Logging in", "V100 free then", "yesterday"})
            VERIFY_CONTAINS(screen.text(), QLatin1StringView(part));
        for (const QPushButton *button : screen.find("snapshot")->findChildren<QPushButton *>())
            QVERIFY(!button->isVisible() || button->objectName() == u"site");

        screen.find("overview");
        screen.waitFor("You have no jobs");
        QVERIFY(!screen.isShown("snapshot") && !screen.text().contains("has ended"_L1));

        screen.pickSite("Disconnect");
        waitUntil([] { return StartupRequest::read(sites()).typed.isEmpty(); }, "the site to be forgotten");
    }

    void aSnapshotIsAsOldAsItsOldestPart()
    {
        const auto cluster = open("ada@login1");
        const QDateTime morning = QDateTime::currentDateTimeUtc() - 8h;
        StorageWatch &storage = cluster->storage();
        storage.restore({}, morning);
        {
            SnapshotKeeper keeper(*cluster, cluster->site());
            fetch(cluster->nodes());
            fetch(cluster->myJobs());
        }
        QCOMPARE(valueOf(lastSnapshot(cluster->site())).time.toSecsSinceEpoch(), morning.toSecsSinceEpoch());
    }

    void aLoginThatPromptsIsNotSprungOnTheUser()
    {
        StartupRequest opening{.typed = "pat@login1",
                               .site = valueOf(sites().resolve("pat@login1")),
                               .snapshot = snapshotAfterVisit("ada@login1")};
        const auto logins = [] { return shell("grep -c pat /var/log/sshd-login1.log || true"); };
        {
            const QString before = logins();
            opening.snapshot->loginAsks = true;
            Screen screen;
            screen.window().start(opening);
            screen.waitFor("are not being updated");
            QCOMPARE(logins(), before);
        }
        // It asked nothing last time.
        opening.snapshot->loginAsks = false;
        Screen screen;
        screen.window().start(opening);
        screen.waitFor("are not being updated");
        QVERIFY(screen.window().findChildren<PromptDialog *>().isEmpty());
        emit screen.find<Notice>()->actionClicked();
        screen.find<PromptDialog>();
    }
};

CLOISTER_ADD_TEST(LivePolitenessTest)
#include "LivePolitenessTest.moc"
