#include "base/Text.h"
#include "cluster/jobs/JobDefaults.h"
#include "cluster/jobs/SavedForms.h"
#include "cluster/usage/UsageWording.h"
#include "model/Sweep.h"
#include "support/Test.h"

#include <QRegularExpression>

using namespace cloister;
using namespace cloister::test;

namespace {

JobForm repeatedBatch(const JobForm::Values &values)
{
    return JobForm{.kind = JobForm::Kind::Batch, .command = "true"}.with(values);
}

QString problemsOf(const JobForm::Values &values)
{
    return planJob(repeatedBatch(values), {}).problems.value(0).message;
}

} // namespace

class RepeatedJobsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSweepIsReadAsPeopleTypeIt_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("values");
        QTest::newRow("plain") << "lr=0.1,0.01" << QStringList{"0.1", "0.01"};
        QTest::newRow("padded") << u"\ufeff\r\n lr = a b , c \r\n\r\n"_s << QStringList{"a b", "c"};
        QTest::newRow("escaped") << R"(size=[1\,2],\ x\ ,a\b,k=v)" << QStringList{"[1,2]", " x ", R"(a\b)", "k=v"};
        QTest::newRow("empty") << "flag=,--fast" << QStringList{"", "--fast"};
    }

    void aSweepIsReadAsPeopleTypeIt()
    {
        QFETCH(QString, text);
        QFETCH(QStringList, values);
        QCOMPARE(valueOf(Sweep::parse(text)).parameters().value(0).values, values);
    }

    void aBadSweepIsRefusedWithItsCause()
    {
        const auto refusal = [](const QString &text) { return errorOf(Sweep::parse(text)); };
        VERIFY_CONTAINS(refusal("lr"), "has no values");
        VERIFY_CONTAINS(refusal("batch-size=1"), "cannot be a variable's name");
        VERIFY_CONTAINS(refusal("PATH=a"), "already uses the name PATH");
        VERIFY_CONTAINS(refusal("a=1\na=2"), "a is given twice");
        QString huge;
        for (int parameter = 0; parameter < 70; ++parameter)
            huge += u"p%1=1,2\n"_s.arg(parameter);
        VERIFY_CONTAINS(refusal(huge), "more than Slurm allows");
        VERIFY_CONTAINS(problemsOf({{"sweep", "a=1,2"}, {"array", "2"}, {"command", "echo $a"}}), "from 0 to 1");
    }

    void bashGivesEachTaskTheValuesThatTheTableShows()
    {
        QStringList awkward;
        for (QString text : awkwardTexts(30)) {
            text.remove(QRegularExpression(R"([\x00-\x1f\\])"));
            awkward << u"<%1>"_s.arg(text.replace(u',', "\\,"_L1));
        }
        const JobForm form = repeatedBatch({{"sweep", u"text=%1\nseed=1,2"_s.arg(awkward.join(u','))},
                                            {"command", R"(printf '%s|%s\n' "$text" "$seed")"}});
        const Sweep sweep = valueOf(Sweep::parse(form.sweep));
        const QString script = writeFile("sweep.sh", planJob(form, {}).script.toUtf8());
        QStringList expected;
        for (int task = 0; task < sweep.taskCount(); ++task)
            expected << sweep.valuesOf(task).join(u'|');
        QCOMPARE(expected.size(), 2 * awkward.size());
        QCOMPARE(
            shell(u"for i in {0..%1}; do SLURM_ARRAY_TASK_ID=$i bash %2; done"_s.arg(expected.size() - 1).arg(script)),
            expected.join(u'\n'));
    }

    void onTheCommandLineOnlySweptNamesAreExpanded()
    {
        VERIFY_CONTAINS(cloisterPrints({"job", "bede", "--offline", "--kind", "batch", "--sweep", "lr=1,2", "--sweep",
                                        "n=[a]", "--", "run", "--lr=$lr", "${n}x", "$HOME", "$lrx"}),
                        R"(run --lr="$lr" "$n"x '$HOME' '$lrx')");
    }

    void aValueThatTheShellWouldSplitGetsItsQuotes()
    {
        const FieldProblem problem =
            planJob(repeatedBatch({{"sweep", "m=a b,c"}, {"command", R"(run $m "x $m" '$m')"}}), {}).problems.value(0);
        QCOMPARE(valueOf(problem.fix), R"(run "$m" "x $m" '$m')");
        VERIFY_CONTAINS(problemsOf({{"sweep", "lr=1,2"}}), "does not use $lr");
    }

    void torchrunStartsOnceOnEachNodeWithCpusForItsWorkers()
    {
        const QString script =
            planJob(repeatedBatch(
                        {{"launcher", "torchrun"}, {"gpus", "4"}, {"command", "cd code\npython -u train.py -n 1"}}),
                    {})
                .script;
        for (const char *part : {"--ntasks-per-node=1\n", "--cpus-per-task=8\n", "cd code\n", "--nproc_per_node=4",
                                 "\\\n    train.py -n 1\n"})
            VERIFY_CONTAINS(script, QString::fromLatin1(part));
        VERIFY_CONTAINS(problemsOf({{"launcher", "torchrun"}, {"command", "cd x && python a.py"}}),
                        "last line must be");
    }

    void whatTorchrunWouldTakeForItsScriptIsRefusedAndNoFixDropsText()
    {
        for (const QString &command : QStringList{"uv run a.py", "/env/bin/python3 a.py"})
            VERIFY_CONTAINS(problemsOf({{"launcher", "torchrun"}, {"command", command}}), "last line must be");
        const JobForm form = repeatedBatch({{"launcher", "torchrun"}, {"command", "cd x && A=1 torchrun a.py"}});
        const FieldProblem problem = planJob(form, {}).problems.value(0);
        QVERIFY(problem.field == u"command" && !problem.fix);
    }

    void aWorkerLauncherUnderTheWrongLauncherIsOfferedTheFix_data()
    {
        QTest::addColumn<QString>("launcher");
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("fix");
        QTest::newRow("srun") << "srun" << "1" << "torchrun --nproc_per_node=4 a.py" << "launcher=torchrun";
        QTest::newRow("accelerate") << "srun" << "1" << "accelerate launch a.py" << "launcher=";
        QTest::newRow("deepspeed") << "" << "2" << "X=1 deepspeed a.py" << "launcher=torchrun";
        QTest::newRow("twice") << "torchrun" << "1" << "cd x\ntorchrun --nnodes 1 a.py -v" << "command=cd x\na.py -v";
        QTest::newRow("module") << "torchrun" << "1" << "python -m torch.distributed.run -m a.b" << "command=-m a.b";
        QTest::newRow("right") << "" << "1" << "torchrun --nproc_per_node=4 a.py" << "";
        QTest::newRow("an option") << "srun" << "1" << "python a.py --deepspeed ds.json --with torchrun x" << "";
    }

    void aWorkerLauncherUnderTheWrongLauncherIsOfferedTheFix()
    {
        QFETCH(QString, launcher);
        QFETCH(QString, nodes);
        QFETCH(QString, command);
        const FieldProblem problem =
            planJob(repeatedBatch({{"launcher", launcher}, {"nodes", nodes}, {"gpus", "4"}, {"command", command}}), {})
                .problems.value(0);
        QTEST(problem.fix ? QString(problem.field + u'=' + *problem.fix) : problem.message, "fix");
    }

    void theScriptsPassShellcheck()
    {
        verifyPassesShellcheck(planJob(repeatedBatch({{"launcher", "torchrun"},
                                                      {"restarts", "3"},
                                                      {"sweep", "a=$x,b c\nb=1\\,2"},
                                                      {"command", R"(t.py "$a" "$b")"}}),
                                       {})
                                   .script);
    }

    void theTotalIsSetBesideWhatTheProjectHasLeft()
    {
        const JobTotal total = planJob(repeatedBatch({{"array", "1-40"}, {"gpus", "2"}, {"time", "6h"}}), {}).total;
        ProjectUse project{.allocations = {{gpuResource, Allocation::Scope::Project, 5000 * 3600LL, 1000 * 3600LL}}};
        QCOMPARE(totalText(total, &project),
                 u"40 tasks × 2 GPUs × 6 h: up to 480 GPU-hours, 12 % of what the project has left"_s);
        project.allocations[0].used = 4900 * 3600LL;
        VERIFY_CONTAINS(totalText(total, &project), "more than the 100 that");
        QCOMPARE(
            totalText(planJob(repeatedBatch({{"restarts", "2"}, {"nodes", "2"}, {"time", "30m"}}), {}).total, nullptr),
            u"2 GPUs × 30 min × 3 runs: up to 3 GPU-hours"_s);
    }

    void theNextJobStartsWithoutTheLastOnesNameArrayAndDependency()
    {
        const JobForm last = repeatedBatch({{"name", "tune"}, {"array", "1-9"}, {"dependency", "7"}, {"memory", "8G"}});
        QVERIFY(carriedOver(last, {}) == repeatedBatch({{"name", "batch"}, {"memory", "8G"}}));
        const JobForm opened = valueOf(formOfScript("a.sh", "#!/bin/bash\n#SBATCH -a 1-4 -J own\ntrue\n"));
        QVERIFY(carriedOver(opened.with({{"array", "2"}, {"dependency", "7"}}), {}) == opened);
    }
};

CLOISTER_ADD_TEST(RepeatedJobsTest)
#include "RepeatedJobsTest.moc"
