#include "base/Text.h"
#include "cluster/Cluster.h"
#include "cluster/jobs/JobDefaults.h"
#include "schedulers/slurm/Directives.h"
#include "schedulers/slurm/ScriptReader.h"
#include "support/Clusters.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

namespace {

Choices siteChoices(const QString &site)
{
    return Cluster(valueOf(sites().resolve(site)), sites()).choices();
}

FieldProblem firstProblem(const JobForm &form, const Choices &choices = {})
{
    return planJob(form, choices).problems.value(0);
}

JobForm batch(const JobForm::Values &values)
{
    return JobForm{.kind = JobForm::Kind::Batch, .command = "true"}.with(values);
}

} // namespace

class JobFormsTest : public QObject
{
    Q_OBJECT

private slots:
    void whatOnlyThePolicyForbidsMayBeRunByHand()
    {
        Choices choices;
        choices.policy.detachedWork = false;
        const JobForm kept = JobForm().with({{"detachable", "true"}});
        QVERIFY(!planJob(kept, choices).isRunnable());
        QVERIFY(planJob(kept, choices).isRunnableByHand());
        QVERIFY(!planJob(kept.with({{"time", "soon"}}), choices).isRunnableByHand());
    }

    void aScriptFillsTheFormAndKeepsTheRest()
    {
        const JobForm form = valueOf(
            slurm::readJobScript("#!/bin/bash -l\n# Ours\n#SBATCH -A p -pgpu --exclusive # all of it\n#SBATCH "
                                 "--job-name \"my \\\"run\\\"\"\n\n#SBATCH --gres=gpu:v100:2\n#SBATCH -t 2-0 -N "
                                 "2-4\n##SBATCH --mem=1G\nmodule load x\n#SBATCH --qos=late\n"));
        QVERIFY(form.account == u"p" && form.partition == u"gpu" && form.gpus == 2 && form.gpuModel == u"v100"
                && form.nodes.isEmpty() && form.qos.isEmpty());
        QCOMPARE(form.name, "my \"run\"");
        QCOMPARE(form.timeLimit(), 48h);
        QCOMPARE(form.kept,
                 "#!/bin/bash -l\n# Ours\n#SBATCH --exclusive # all of it\n#SBATCH -N 2-4\n##SBATCH --mem=1G");
        QCOMPARE(form.command, "module load x\n#SBATCH --qos=late");
        QCOMPARE(planJob(form, {}).script, form.script);
    }

    void onlyTheLinesOfEditedFieldsChange_data()
    {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("beside others") << "time" << "2h" << "-t 5 " << "--time=02:00:00 ";
        QTest::newRow("cleared") << "time" << "" << " -t 5" << "";
        QTest::newRow("repeated") << "mail" << "FAIL" << "begin\n#SBATCH --mail-type=end" << "FAIL";
        QTest::newRow("quoted") << "name" << "a b" << "--job=x" << "--job-name=\"a b\"";
        QTest::newRow("model") << "gpu-model" << "t4" << "gpu:2" << "gpu:t4:2";
        QTest::newRow("new") << "memory" << "2G" << "gpu:2\n" << "gpu:2\n#SBATCH --mem=2G\n";
        QTest::newRow("no --chdir is added") << "folder" << "/work" << "run" << "run";
        QTest::newRow("command") << "command" << "walk" << "  run\n\n" << "walk\n";
        QTest::newRow("other option added") << "kept" << "#SBATCH --exclusive # ours\n# Mail\n--nice" << "gpu:2\n"
                                            << "gpu:2\n#SBATCH --nice\n";
        QTest::newRow("other option removed") << "kept" << "# Mail" << " --exclusive" << "";
        QTest::newRow("comment removed") << "kept" << "#SBATCH --exclusive # ours" << "# Mail\n" << "";
    }

    void onlyTheLinesOfEditedFieldsChange()
    {
        QFETCH(const QString, field);
        QFETCH(const QString, value);
        QFETCH(const QString, before);
        QFETCH(const QString, after);
        QString text = "#!/bin/bash\n#SBATCH -t 5 --job=x --exclusive # ours\n\n# Mail\n#SBATCH --mail-type=begin\n"
                       "#SBATCH --mail-type=end\n#SBATCH\t--gres=gpu:2\n\n  run\n\n";
        const JobForm form = valueOf(slurm::readJobScript(text));
        QCOMPARE(form.mail, "begin,end");
        QCOMPARE(planJob(form.with({{field, value}}), {}).script, text.replace(before, after));
    }

    void aFieldStandsForAllOfAnOptionsRepeatsOrForNone()
    {
        const JobForm form = valueOf(slurm::readJobScript("#SBATCH -N 1\n#SBATCH -N 2-4 -Hp gpu --comment -t\nrun"));
        QVERIFY((form.nodes + form.partition + form.time).isEmpty());
        QCOMPARE(slurm::optionsIn(form.kept),
                 (QHash<QString, QString>{{"nodes", "2-4"}, {"hold", ""}, {"partition", "gpu"}, {"comment", "-t"}}));
        QCOMPARE(firstProblem(form.with({{"partition", "cpu"}})).fixLabel, "Use that option instead");
    }

    void aFieldReplacesTheScriptsOtherWayToSayIt()
    {
        const JobForm form = valueOf(slurm::readJobScript(
            "#!/bin/bash\n#SBATCH --gpus-per-node=v100:2\n#SBATCH --mem-per-cpu=1G --hold\n#SBATCH -N 1-2\nrun\n"));
        QVERIFY(form.gpus == 2 && form.gpuModel == u"v100");
        QCOMPARE(planJob(form, {}).script, form.script);
        const JobPlan plan = planJob(form.with({{"gpus", "1"}, {"memory", "2G"}, {"nodes", "1"}}), {});
        QVERIFY(plan.problems.isEmpty());
        QCOMPARE(slurm::optionsIn(plan.script),
                 (QHash<QString, QString>{{"gres", "gpu:v100:1"}, {"mem", "2G"}, {"hold", ""}, {"nodes", "1"}}));
        QVERIFY(!planJob(form.with({{"gpus", "0"}}), {}).script.contains("gpu"_L1));
    }

    void anotherResourceDoesNotQuietlyTakeTheGpusPlace()
    {
        const JobForm form = valueOf(slurm::readJobScript("#SBATCH --gres=gpu:2\nrun"));
        const JobPlan plan = planJob(valueOf(withOptions(form, {"--gres=lscratch:10"}, {})), {});
        QVERIFY(!plan.isRunnable());
        VERIFY_CONTAINS(plan.problems.first().message, "--gres=gpu:2,lscratch:10");
    }

    void noFolderIsNamedAfterWhatSlurmDoesNotExpand()
    {
        for (const QString &option : QStringList{"-o ~/logs/%j", "-e $HOME/logs/%j", "--chdir=~/logs"}) {
            const JobPlan plan = planJob(valueOf(slurm::readJobScript(u"#SBATCH %1\nrun"_s.arg(option))), {});
            VERIFY_CONTAINS(plan.problems.value(0).message, "neither ~ nor $");
            QVERIFY((plan.places.otherFolders + QStringList{plan.places.logFolder}).filter("logs").isEmpty());
        }
    }

    void aShellLeavesOutWhatOnlyBatchJobsTake()
    {
        const QString script = planJob({.command = "run", .kept = "-e err --requeue --export=NONE"}, {}).script;
        VERIFY_CONTAINS(script, "--time=00:20:00 --export=START_UP,RUN_ONLY --pty /bin/bash");
    }

    void aConstraintIsReadAsSlurmReadsIt()
    {
        const QStringList features{"a", "b"};
        for (const QString &met : splitWords("a a&b c|b (c|a)&b a,b [a*1&c*2]"))
            QVERIFY2(meetsConstraint(features, met), qPrintable(met));
        for (const QString &unmet : splitWords("c a&c c|d (a|b)&c [c|d]"))
            QVERIFY2(!meetsConstraint(features, unmet), qPrintable(unmet));
    }

    void optionsCannotHideANotebookOrBecomeAShellsCommand()
    {
        QVERIFY(!planJob({.kind = JobForm::Kind::App, .kept = "--comm=mine", .app = "jupyter"},
                         {.apps = {{.id = "jupyter"}}})
                     .isRunnable());
        QVERIFY(!planJob({.kept = "--exclusive reboot"}, {}).isRunnable());
    }

    void anAmdPartitionsContainerGetsItsGpus()
    {
        const Choices choices{.partitions = {{.limits = {.name = "g"}, .accelerators = {{.model = "MI250"}}}}};
        VERIFY_CONTAINS(planJob(batch({{"partition", "g"}, {"image", "/a.sif"}}), choices).script, " exec --rocm ");
    }

    void theLaterPartsOfAHeterogeneousJobAreLeftAlone()
    {
        const JobForm form = valueOf(slurm::readJobScript("#SBATCH -c 2\n#SBATCH hetjob\n#SBATCH -c 8\ntrue"));
        QCOMPARE(form.cpus, "2");
        QCOMPARE(form.kept, "#SBATCH hetjob\n#SBATCH -c 8");
        QCOMPARE(slurm::optionsIn("#SBATCH -c 2\n#SBATCH hetjob\n#SBATCH -c 8").value("cpus-per-task"), "2");
        QCOMPARE(slurm::optionsIn("##SBATCH hetjob\n#SBATCH -c 8").value("cpus-per-task"), "8");
    }

    void aScriptReadsBackAsTheFormThatWroteIt()
    {
        for (const QString &text : awkwardTexts(200)) {
            const JobForm form =
                batch({{"name", text}, {"folder", u'/' + text}, {"log", text}, {"memory", "3G"}, {"array", "1-9%2"}});
            if (const JobPlan plan = planJob(form, {}); plan.isRunnable())
                QCOMPARE(valueOf(slurm::readJobScript(plan.script)).values(),
                         form.with({{"script", plan.script}}).values());
        }
    }

    void pastedTypographyIsPointedOutWithAFix()
    {
        const FieldProblem problem =
            firstProblem(batch({{"command", u"conda install –c x —no-deps “a b” ‘c’\u00a0d"_s}}));
        QCOMPARE(problem.field, "command");
        QCOMPARE(problem.fix, "conda install -c x --no-deps \"a b\" 'c' d");
        QCOMPARE(firstProblem(batch({{"command", u"echo 1–2 — done --ok"_s}})).field, "");
    }

    void likelySlipsOfUnitAreQuestioned()
    {
        QCOMPARE(firstProblem(batch({{"time", "48:00"}})).fix, "48:00:00");
        QCOMPARE(firstProblem(batch({{"memory", "16"}})).fix, "16G");
    }

    void aSiteMayWrapOrSizeAJob()
    {
        Choices bede = siteChoices("bede");
        VERIFY_CONTAINS(planJob({.account = "p", .partition = "ghlogin", .gpus = 0}, bede).script,
                        "\nghlogin -A p --job-name=prototyping --time=00:20:00\n");
        VERIFY_CONTAINS(planJob(batch({{"partition", "gh"}}), bede).script, "# Submit with: ghbatch FILE");
        VERIFY_CONTAINS(planJob(batch({{"launcher", "site"}, {"command", "cd x\n./a \\\n -v"}}), bede).script,
                        "cd x\nbede-mpirun --bede-par 1ppg ./a \\\n");

        const JobForm two = batch({{"account", "p"}, {"partition", "gpu"}, {"gpus", "2"}});
        QVERIFY(!planJob(two, bede).script.contains("--mem"_L1));
        QCOMPARE(firstProblem(two.with({{"cpus", "4"}}), bede).field, "cpus");
        bede.site.partitions.first().sizesJobsItself = false;
        VERIFY_CONTAINS(planJob(two, bede).script, "--cpus-per-task=64\n#SBATCH --mem=256G");
    }

    void ofEachLimitTheFirstThatIsSetApplies()
    {
        Choices choices{.associations = {{.account = "a",
                                          .isDefault = true,
                                          .limits = {.maxTime = 1h},
                                          .allowedQos = {"normal", "long"}}},
                        .qos = {{"normal"}, {"long", {.maxTime = 9h, .perJob = {{"gres/gpu", 4}}}}}};
        VERIFY_CONTAINS(firstProblem(batch({{"time", "2h"}}), choices).message, "account a allows at most 1 hour");
        QCOMPARE(firstProblem(batch({{"time", "2h"}, {"qos", "long"}}), choices).field, "");
        QCOMPARE(firstProblem(batch({{"gpus", "3"}, {"nodes", "2"}, {"qos", "long"}}), choices).field, "gpus");
        QCOMPARE(firstProblem(batch({{"qos", "gold"}}), choices).field, "qos");
    }

    void keptLinesNeitherOverrideAFieldNorEscapeALimit()
    {
        QCOMPARE(firstProblem(batch({{"gpus", "3"}, {"kept", "#SBATCH --gres=gpu:v100:1"}})).fix, "0");
        QCOMPARE(firstProblem(batch({{"memory", "1G"}, {"kept", "#SBATCH --mem-per-cpu 1G"}})).field, "memory");
        const Choices choices{
            .associations = {{.account = "a", .isDefault = true, .limits = {.perJob = {{"gres/gpu", 2}}}}}};
        for (const QString &line :
             QStringList{"--gres=gpu:v100:3", "-G3", "--gpus-per-node 4", "-n 3 --gpus-per-task=1"})
            VERIFY_CONTAINS(firstProblem(batch({{"gpus", "0"}, {"kept", "#SBATCH "_L1 + line}}), choices).message,
                            "at most 2 GPUs");
        QCOMPARE(firstProblem(batch({{"modules", "cuda"}, {"kept", "#!/usr/bin/env python3"}})).field, "kept");
        QCOMPARE(firstProblem(batch({{"log", "logs/"}})).fix, "logs/slurm-%j.out");
    }

    void aLauncherIsPutOnlyBeforeAPlainCommand()
    {
        for (const QString &command : QStringList{"cd /tmp && a", "for i in 1; do\na\ndone", "N=4 a", "a | b"})
            VERIFY_CONTAINS(planJob(batch({{"launcher", "srun"}, {"command", command}}), {}).script,
                            "\nsrun bash -c "_L1 + shellQuote(command));
        QVERIFY(!planJob(batch({{"launcher", "srun"}, {"kept", "#SBATCH -n 8"}}), {}).script.contains("--ntasks"_L1));
    }

    void theSubmittingCommandOverridesTheScript()
    {
        const JobForm form = slurm::withSubmitLine(
            batch({{"cpus", "9"}}), "sbatch --parsable --array=1-3 -c 2 --exclusive -w gpu1 ext.sh data.csv");
        QCOMPARE(QStringList({form.array, form.cpus, form.kept, form.command}),
                 QStringList({"1-3", "2", "#SBATCH --exclusive -w gpu1", "set -- data.csv\ntrue"}));
    }

    void everyKindOfScriptPassesShellcheck()
    {
        for (const JobForm::Values &kind : QList<JobForm::Values>{{{"kind", "shell"}},
                                                                  {{"kind", "shell"}, {"detachable", "true"}},
                                                                  {{"kind", "batch"}, {"launcher", "srun"}},
                                                                  {{"kind", "jupyter"}}}) {
            for (const JobForm::Values &software :
                 QList<JobForm::Values>{{{"env", "~/my env"}, {"modules", "cuda/12"}}, {{"image", "/a b.sif"}}})
                verifyPassesShellcheck(
                    planJob(batch({{"folder", "/it's $here"}, {"name", "`x`"}, {"command", "echo \"$HOME\""}})
                                .with(kind)
                                .with(software),
                            {})
                        .script);
        }
    }
};

CLOISTER_ADD_TEST(JobFormsTest)
#include "JobFormsTest.moc"
