#include "model/ProjectUse.h"
#include "base/Text.h"
#include "cluster/alerts/JobAlerts.h"
#include "schedulers/slurm/Usage.h"
#include "support/Test.h"

#include <QTimeZone>

#include <cmath>

using namespace cloister;
using namespace cloister::test;

class ProjectUseTest : public QObject
{
    Q_OBJECT

private slots:
    void aRunIsSplitBetweenWeeksAndCutAtTheStartOfThePeriod()
    {
        const QDateTime monday = QDate(2026, 6, 8).startOfDay();
        ProjectUse project{.account = "a"};
        project.add({{.account = "a",
                      .user = "ada",
                      .start = monday - 5h,
                      .end = monday + 1h,
                      .elapsed = 6h,
                      .held = {{gpuResource, 2}}},
                     {.account = "b",
                      .user = "ada",
                      .start = monday,
                      .end = monday + 1h,
                      .elapsed = 1h,
                      .held = {{gpuResource, 8}}}},
                    monday - 3h, monday + 24h);
        QCOMPARE(project.weeks[monday.date().addDays(-7)][gpuResource], 6 * 3600);
        QCOMPARE(project.weeks[monday.date()][gpuResource], 2 * 3600);
        QCOMPARE(project.members["ada"][gpuResource], 8 * 3600);
    }

    void theEndOfAnAllocationAllowsForFadingUse()
    {
        constexpr qint64 day = 86400;
        const Allocation allocation{gpuResource, Allocation::Scope::Project, 100 * day, 40 * day};
        ProjectUse project{.total = {{gpuResource, 60 * day}}};
        UsageReport report{.time = QDate(2026, 6, 1).startOfDay(QTimeZone::UTC), .days = 30};
        QCOMPARE(valueOf(report.runsOut(project, allocation)), report.time.addDays(30));
        report.halfLife = 7 * 24h;
        QVERIFY2(!valueOf(report.runsOut(project, allocation)).isValid(), "two GPUs level off at 20 GPU-days");

        project.total[gpuResource] = 600 * day;
        int hours = 0;
        for (double used = 40; used < 100; ++hours)
            used = used * std::pow(0.5, 1.0 / (7 * 24)) + 20.0 / 24;
        QCOMPARE_LE(qAbs(report.time.secsTo(valueOf(report.runsOut(project, allocation))) / 3600 - hours), 1);
        project.hidesOthers = true;
        QVERIFY(!report.runsOut(project, allocation));
    }

    void limitsAreInheritedOnlyFromAnAccountsOwnAncestors()
    {
        const QString tree = "root|||\n other||cpu=1|cpu=0\n dept||billing=600|billing=60\n  first||cpu=2|cpu=0\n"
                             "  lab||gres/gpu=120,mem=5|gres/gpu=30\n   lab|ada|gres/gpu=60|gres/gpu=10\n";
        const ProjectUse lab = slurm::allocationsIn(tree, "lab", "ada");
        QCOMPARE(lab.allocations.size(), 3);
        QCOMPARE(valueOf(lab.tightest(u"gres/gpu")).left(), 50 * 60);
        QVERIFY(valueOf(lab.tightest(u"billing")).scope == Allocation::Scope::ParentAccount);
        QVERIFY(slurm::allocationsIn(tree, "hidden", "ada").hidesAllocations);
    }

    void typicalWaitsCountAlikeJobsAndEachArrayOnce()
    {
        const QDateTime nine = QDate(2026, 6, 9).startOfDay() + 9h;
        const auto run = [&nine](const char *id, Seconds wait, int gpus) {
            return JobRun{.id = QString::fromLatin1(id),
                          .eligible = nine,
                          .start = nine + wait,
                          .timeLimit = 2h,
                          .held = {{gpuResource, gpus}}};
        };
        const TypicalWaits waits = TypicalWaits::of(
            {run("1", 1min, 1), run("2_2", 9h, 1), run("2_1", 5min, 1), run("3", 7min, 1), run("4", 20h, 8)},
            TypicalWaits::sizeClass(1, 4h), nine - 24h);
        QCOMPARE(waits.jobs, 3);
        QVERIFY(waits.byHour[9] == 5min && waits.byDay[1] == 5min && !waits.byHour[10]);
    }

    void aGpuThatLagsIsNamed()
    {
        const auto textFor = [](const QList<double> &loads) {
            GpuHistory history;
            for (int round = 0; round < 5; ++round) {
                Readings readings;
                for (const double load : loads)
                    readings.samples << Sample{.time = QDateTime::fromSecsSinceEpoch(2LL * round),
                                               .node = "n",
                                               .index = int(readings.samples.size()),
                                               .utilisation = load};
                history.add(readings);
            }
            return laggingGpuText(history);
        };
        VERIFY_CONTAINS(textFor({90, 92, 30, 94}), "n GPU 2 is only 30 % busy, while the others are about 92 %");
        VERIFY_CONTAINS(textFor({95, 0, 0, 0}), "is idle");
        QCOMPARE(textFor({90, 80, 85, 99}) + textFor({5, 20}) + textFor({0}), "");
    }
};

CLOISTER_ADD_TEST(ProjectUseTest)
#include "ProjectUseTest.moc"
