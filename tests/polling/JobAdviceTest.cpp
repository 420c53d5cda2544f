#include "cluster/alerts/JobAlerts.h"
#include "cluster/jobs/ArrayTasks.h"
#include "cluster/jobs/JobEfficiency.h"
#include "cluster/wording/JobWording.h"
#include "model/GpuHistory.h"
#include "schedulers/slurm/History.h"
#include "schedulers/slurm/Logs.h"
#include "support/Clusters.h"

#include <QTimeZone>

using namespace cloister;
using namespace cloister::test;

namespace {

const QDateTime noon(QDate(2026, 1, 1), QTime(12, 0), QTimeZone::UTC);

// One round a minute, with one utilisation for each GPU. A negative one is unknown.
void watch(GpuHistory &history, int fromMinute, int toMinute, const QList<double> &loads)
{
    for (int minute = fromMinute; minute <= toMinute; ++minute) {
        Readings round;
        for (const double load : loads)
            round.samples << Sample{.time = noon + minute * 1min,
                                    .index = int(round.samples.size()),
                                    .utilisation = load < 0 ? std::nullopt : std::optional(load)};
        history.add(round);
    }
}

} // namespace

class JobAdviceTest : public QObject
{
    Q_OBJECT

private slots:
    void gpusAreIdleAfterTenWatchedMinutes()
    {
        GpuHistory history;
        watch(history, 0, 9, {90, 0, 0, 0});
        QCOMPARE(idleGpusText(history), "");
        watch(history, 10, 10, {90, 0, 0, 0});
        QCOMPARE(idleGpusText(history), "The job holds 4 GPUs but is using 1. Idle for 10 min.");
        watch(history, 11, 11, {90, 50, 50, 50});
        QCOMPARE(idleGpusText(history), "");
    }

    void timeThatWasNotWatchedOrReadIsNeverIdle()
    {
        GpuHistory history;
        watch(history, 0, 8, {0, -1});
        watch(history, 60, 68, {0, -1});
        QCOMPARE(idleGpusText(history), "");
        QCOMPARE(history.watchedTime(), 16min);
        watch(history, 69, 90, {0, -1});
        QCOMPARE(idleGpusText(history), "The job holds 2 GPUs but is using 1. Idle for 30 min.");
    }

    void idleTimeGoesByTheSitesClock()
    {
        GpuHistory history;
        watch(history, 0, 2, {0});
        history.add({{Sample{.time = noon + 3min, .utilisation = 0}}}, 0s, 20);
        QCOMPARE(idleGpusText(history), "The job holds 1 GPU but is using 0. Idle for 22 min.");
    }

    void thePauseThatAPolicyEnforcesIsNoGap()
    {
        GpuHistory history;
        for (const int minute : {0, 5, 10, 15, 60})
            history.add({{Sample{.time = noon + minute * 1min, .utilisation = 0}}}, 5min);
        QCOMPARE(history.watchedTime(), 15min);
        QCOMPARE(std::ranges::count(history.devices()[0], true, &Sample::followsGap), 1);
    }

    void thinningKeepsGapsAndBriefWork()
    {
        GpuHistory history;
        watch(history, 0, 0, {0});
        watch(history, 1, 1, {80});
        watch(history, 2, 100, {0});
        watch(history, 500, 9000, {0});
        QCOMPARE_LE(history.devices()[0].size(), GpuHistory::capacity);
        QCOMPARE(history.everBusyCount(), 1);
        QCOMPARE(std::ranges::count(history.devices()[0], true, &Sample::followsGap), 1);
    }

    void waitsAndEndingsAreExplained()
    {
        for (const QString &reason : splitWords("QOSMaxWallDurationPerJobLimit PartitionTimeLimit QOSMaxGRESPerJob "
                                                "DependencyNeverSatisfied InvalidAccount"))
            VERIFY_CONTAINS(explainWait({.reason = reason}).brief, "will never start");
        VERIFY_CONTAINS(explainWait({.reason = "AssocGrpBillingMinutes"}).brief, "hours are used up");
        VERIFY_CONTAINS(explainWait({.reason = "ReqNodeNotAvail, Reserved for maintenance"}).brief, "maintenance");
        QCOMPARE(explainWait({.reason = "SomethingNew"}).brief, "SomethingNew");
        QCOMPARE(explainOutcome({.phase = Job::Phase::NodeFailed}).brief, "its node failed");
        QCOMPARE(explainOutcome({.state = "failed", .phase = Job::Phase::Failed, .exitStatus = 3}).brief,
                 "exit code 3");
    }

    void efficiencyLeavesOutCloistersOwnStep()
    {
        const QString middle = "|0:0|1|1|3601|3600|480|cpu=8,mem=64G,node=1,gres/gpu=4||n1|";
        const QList<Job> jobs = valueOf(slurm::parseHistory(
            u"7|7|ada|a|gpu|normal|COMPLETED%1train|09:00:00||/"
            u"w||\n7.batch|7.batch||a|||COMPLETED%1batch|02:00:00|cpu=02:00:00,mem=8G|||\n7.0|7.0||a|||CANCELLED%"
            u"1cloister-monitor|07:00:00|mem=60G|||\n"
            "8|8|ada|a|gpu|normal|FAILED%1big|00:01.500||/w||\n8.0|8.0||a|||OUT_OF_MEMORY%1python|00:01.500|mem=63G|||\n"_s
                .arg(middle),
            "|"));
        QCOMPARE(jobs.size(), 2);
        QCOMPARE(cpuEfficiency(jobs[0]), 0.25);
        QCOMPARE(memoryEfficiency(jobs[0]), 0.125);
        QCOMPARE(explainOutcome(jobs[1]).brief, "ran out of memory");
        QCOMPARE(rightSize(jobs[1], {}, {}).changes.value("memory"), "128G");

        GpuHistory gpus;
        watch(gpus, 0, 10, {90, 0, 0, 0});
        JobForm::Values expected{{"time", "01:15:00"}, {"memory", "10G"}, {"cpus", "3"}};
        QCOMPARE(rightSize(jobs[0], gpus, {}).changes, expected);
        watch(gpus, 11, 55, {90, 0, 0, 0});
        expected.insert("gpus", "1");
        QCOMPARE(rightSize(jobs[0], gpus, {}).changes, expected);
    }

    void aJobThatTimedOutGetsTwiceTheTimeThoughItsLimitIsUnknown()
    {
        QCOMPARE(
            rightSize({.state = "timeout", .phase = Job::Phase::TimedOut, .elapsed = 2h}, {}, {}).changes.value("time"),
            "04:00:00");
        QVERIFY(rightSize({.state = "timeout", .phase = Job::Phase::TimedOut}, {}, {}).changes.isEmpty());
    }

    void aWorkbenchThatFailsTwiceIsToldOfTwice()
    {
        Cluster cluster(Site{.scheduler = Site::kubernetesScheduler}, sites());
        GpuWatch gpus(cluster.jobs());
        JobAlerts alerts(cluster.jobs(), gpus);
        QStringList titles;
        connect(&alerts, &JobAlerts::raised, &alerts, [&titles](const Alert &alert) { titles << alert.title; });
        for (const QString &state : splitWords("running failed running failed")) {
            Job job{.id = "lab", .name = "lab"};
            job.setState(state);
            cluster.myJobs().restore({job}, noon);
            emit cluster.myJobs().changed();
        }
        QCOMPARE(titles, QStringList({"Job lab has failed", "Job lab has started", "Job lab has failed"}));
        QCOMPARE(alerts.current().size(), 1);
    }

    void usageCountsOnlyItsPeriod()
    {
        const Job job{.account = "a",
                      .state = "completed",
                      .phase = Job::Phase::Completed,
                      .cpus = 8,
                      .gpus = 2,
                      .startTime = noon - 3h,
                      .elapsed = 4h};
        const QList<AccountUse> uses = useByAccount({job}, {{"a", 0.5}, {"b", 1}}, noon);
        QVERIFY(uses.size() == 2 && uses[0].gpuHours == 2 && uses[0].fairShare == 0.5 && uses[1].jobs == 0);
    }

    void aTaskThatStartsIsNoLongerCountedAsWaiting()
    {
        const QList<Job> known{{.id = "70_1", .state = "completed", .phase = Job::Phase::Completed},
                               {.id = "70_[2-9]", .taskCount = 8, .state = "pending", .phase = Job::Phase::Waiting}};
        const QList<Job> queue{{.id = "70_[3-9]", .taskCount = 7, .state = "pending", .phase = Job::Phase::Waiting},
                               {.id = "701", .state = "running", .phase = Job::Phase::Running},
                               {.id = "70_2", .state = "running", .phase = Job::Phase::Running}};
        const QList<Job> tasks = mergeQueuedTasks(known, tasksOf("70", queue));
        QCOMPARE(tasks.size(), 3);
        QCOMPARE(foldArrays(tasks).value(0).taskCount, 9);
        QCOMPARE(mergeQueuedTasks(known, {}), known.first(1));
        QCOMPARE(mergeTasks(known, {}).size(), 2);
    }

    void anArrayFoldsIntoOneJob()
    {
        const QList<Job> folded =
            foldArrays({{.id = "70_[3-9]", .taskCount = 7, .state = "pending", .phase = Job::Phase::Waiting},
                        {.id = "71"},
                        {.id = "70_2", .state = "running", .phase = Job::Phase::Running}});
        QCOMPARE(folded.size(), 2);
        QVERIFY(folded[0].id == u"70" && folded[0].isRunning() && folded[0].taskCount == 8);
        QCOMPARE(progressText(folded[0]), "1 running, 7 waiting");
    }

    void logPatternsAreFilledIn()
    {
        const Job task{.id = "70_4", .rawId = "75", .name = "%j", .user = "ada"};
        QCOMPARE(slurm::expandLogPattern("%x-%A_%3a-%j-%u-100%%", task), "%j-70_004-75-ada-100%");
    }
};

CLOISTER_ADD_TEST(JobAdviceTest)
#include "JobAdviceTest.moc"
