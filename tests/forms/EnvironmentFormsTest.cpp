#include "cluster/Cluster.h"
#include "cluster/software/Environments.h"
#include "support/Clusters.h"
#include "support/Test.h"

#include <QFile>
#include <QRegularExpression>
#include <QStringConverter>
#include <QStringEncoder>

using namespace cloister;
using namespace cloister::test;

namespace {

EnvironmentPlan planOn(const QString &site, EnvironmentForm form)
{
    form.name = "gpuenv";
    form.account = "p";
    return planEnvironment(form, Cluster(valueOf(sites().resolve(site)), sites()).choices());
}

PackageList listOf(const QString &text, const QString &name = "file")
{
    return valueOf(openPackageFile(writeFile(name, text.toUtf8())));
}

QString whyNotRead(const QByteArray &bytes, const QString &name = "file")
{
    return errorOf(openPackageFile(writeFile(name, bytes)));
}

} // namespace

class EnvironmentFormsTest : public QObject
{
    Q_OBJECT

private slots:
    void reproducesTheProcedureOf2020()
    {
        const EnvironmentPlan plan = planOn("bede-2020", {.recipe = "gpflow"});
        const QStringList commands = plan.script.section("\n}\n"_L1, 0, 0)
                                         .split(u'\n')
                                         .filter(QRegularExpression("^ +(module|conda|pip|# Optional)"))
                                         .replaceInStrings("    ", "");
        QCOMPARE(commands, QStringList({"module load cuda/10.2.89", "module load llvm/11.0.0",
                                        "conda install python=3.7 pip", "conda install ipython",
                                        "conda install bazel -c conda-forge", "conda install tensorflow-probability",
                                        "conda install tensorflow-gpu", "conda install tensorflow-estimator --no-deps",
                                        "pip install gpflow --use-deprecated=legacy-resolver",
                                        "# Optional: conda install awscli"}));
        VERIFY_CONTAINS(plan.script, "prefix=/nobackup/projects/p/\"$USER\"/gpuenv\n");
        VERIFY_CONTAINS(plan.script, "Miniconda3-latest-Linux-ppc64le.sh");
        VERIFY_CONTAINS(plan.script, "/ibm-ai/conda/ defaults)");
        VERIFY_CONTAINS(plan.problems.value(0).message, "Discontinued");
        QVERIFY(plan.isRunnable());
    }

    void termsAreNeverAcceptedUnasked()
    {
        EnvironmentPlan plan = planOn("bede-2020", {.recipe = "gpflow"});
        QVERIFY(plan.awaitsTerms && plan.terms.size() == 2 && !plan.solve.script.contains("=yes"_L1));
        const Output run = runProgram("env", {"USER=ada", "bash", "-c", plan.script});
        VERIFY_CONTAINS(run.standardError, "needs you to accept Anaconda's terms");
        VERIFY_CONTAINS(runCloister({"env", "demo", "--name", "x", "--recipe", "pytorch", "--run"}).standardError,
                        "--accept-terms");
        QVERIFY(
            !planOn("bede-2020", {.recipe = "gpflow", .acceptsTerms = true}).script.contains("    ask_to_accept"_L1));
        QVERIFY(planOn("bede", {}).terms.isEmpty());
    }

    void theArchitectureAndAcceleratorChooseTheRecipe()
    {
        VERIFY_CONTAINS(planOn("bede", {.partition = "gpu", .recipe = "pytorch"}).script, "open-ce");
        VERIFY_CONTAINS(planOn("bede", {.partition = "gh", .recipe = "pytorch"}).script, "whl/cu124");
        QCOMPARE(planOn("bede", {.partition = "ghlogin"}).buildPartition, "gh");
        const QString amd = writeFile(
            "amd.json",
            R"({"format_version": 1, "host": "h", "partitions": [{"name": "mi", "arch": "x86_64", "gpu_model": "MI250X"}]})");
        VERIFY_CONTAINS(planOn(amd, {.partition = "mi", .prefix = "/e", .recipe = "pytorch"}).script, "whl/rocm");
    }

    void everyCombinationWorksOrNamesOneThatDoes()
    {
        Choices choices = Cluster({}, sites()).choices();
        for (const QString &target :
             splitWords("x86_64/cuda x86_64/rocm x86_64/cpu ppc64le/cuda aarch64/cuda aarch64/cpu")) {
            choices.site.loginArch = target.section(u'/', 0, 0);
            for (const Recipe &recipe : std::as_const(choices.recipes.recipes)) {
                EnvironmentForm form{
                    .name = "e", .prefix = "/it's $e", .recipe = recipe.id, .accelerator = target.section(u'/', 1)};
                form.recipe = planEnvironment(form, choices).problems.value(0).fix.value_or(form.recipe);
                QVERIFY2(planEnvironment(form, choices).isRunnable(), qPrintable(target + recipe.id));
                if (target == u"x86_64/cuda")
                    verifyPassesShellcheck(planEnvironment(form, choices).script);
            }
        }
        VERIFY_CONTAINS(planOn("bede", {.partition = "gh", .recipe = "tensorflow"}).problems.value(0).message,
                        "nearest recipe that works is PyTorch");
    }

    void filesReadTheSameHoweverTheyWereSaved()
    {
        const QString yaml =
            "# Ours\r\nname: thesis\r\nchannels:\r\n  - conda-forge\r\n  - nodefaults\r\n\r\ndependencies:\r\n  - "
            "python=3.10  # not 3.1\r\n\t- numpy >= 1.20\r\n  - pip\r\n  - pip:\r\n      - tqdm>=4\r\n";
        const QString requirements =
            "# Ours\r\nnumpy>=1.20 \\\r\n  --hash=sha256:0\r\n\r\nrich; python_version < \"3.12\"  # why\r\n";
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const auto saved = [encoding](const QString &name, const QString &text) {
                return valueOf(
                    openPackageFile(writeFile(name, QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text))));
            };
            const PackageList list = saved("environment.yml.txt", yaml);
            QCOMPARE((QStringList{list.name, list.python} + list.channels + list.packages + list.pip + list.notes),
                     splitWords("thesis 3.10 conda-forge numpy>=1.20 tqdm>=4"));
            QCOMPARE(saved("requirements.txt", requirements).pip,
                     QStringList({"numpy>=1.20", "rich; python_version < \"3.12\""}));
        }
        QCOMPARE(listOf("```yaml\ndependencies:\n- python: 3.10\n```").python, "3.10");
        VERIFY_CONTAINS(planOn("bede", listOf(yaml).addedTo({})).script,
                        "conda install python=3.10 pip 'numpy>=1.20'\n");
    }

    void whatBelongsToAnotherPlatformIsPointedOut()
    {
        const PackageList list = listOf("dependencies:\n- numpy=1.26.4=py310hf667824_0\n- vc=14.3=hcf57466_18\n- "
                                        "pytorch=*=cuda*\nprefix: C:\\Users\\ada\\envs\\x\n");
        QCOMPARE(list.packages, QStringList({"numpy=1.26.4", "pytorch=*=cuda*"}));
        const QString notes = list.notes.join(u'\n');
        VERIFY_CONTAINS(notes, "dropped from numpy");
        VERIFY_CONTAINS(notes, "left out: vc");
        VERIFY_CONTAINS(notes, "C:\\Users");
        const PackageList exported = listOf("# platform: osx-arm64\nsix=1.16.0=pyh_0\ntqdm=4.66=pypi_0\n");
        QCOMPARE(exported.packages + exported.pip, QStringList({"six=1.16.0", "tqdm==4.66"}));
    }

    void aFilesPythonAndChannelsDoNotFightTheRecipes()
    {
        VERIFY_CONTAINS(planOn("bede", listOf("dependencies:\n- python>=3.8,<3.11").addedTo({})).script,
                        "conda install pip 'python>=3.8,<3.11'\n");
        VERIFY_CONTAINS(valueOf(planOn("bede", {.recipe = "pytorch", .channels = {"bioconda"}}).problems.value(0).fix),
                        "open-ce/current/ defaults bioconda");
    }

    void aBadFileNamesItsFault()
    {
        VERIFY_CONTAINS(whyNotRead("dependencies:\n  - a\n b: [\n"), "Line 3");
        VERIFY_CONTAINS(whyNotRead("dependencies: numpy"), "followed by a list");
        VERIFY_CONTAINS(whyNotRead("-r base.txt"), "another file");
        VERIFY_CONTAINS(whyNotRead("wheels/foo.whl"), "another file");
        VERIFY_CONTAINS(whyNotRead("# nothing\n"), "no packages");
        VERIFY_CONTAINS(whyNotRead("dependencies: " + QByteArray(100'000, '[')), "not valid YAML");
        VERIFY_CONTAINS(whyNotRead(QByteArray(2 * MiB, 'a')), "larger than the limit");
    }

    void awkwardTextInAnyFieldIsRefusedOrStaysText()
    {
        for (const QString &text : awkwardTexts(60)) {
            const EnvironmentForm plain{.prefix = QDir::home().filePath("e"), .modules = QStringList()};
            QList<EnvironmentForm> forms(5, plain);
            forms[0].prefix += text;
            forms[1].packages << text;
            forms[2].pip << text;
            forms[3].channels << text;
            forms[4].modules = {text};
            for (const EnvironmentForm &form : std::as_const(forms)) {
                // Everything that the script would hand on is caught and printed instead.
                if (const EnvironmentPlan plan = planOn("bede", form); plan.isRunnable()) {
                    const QString script =
                        plan.script.chopped(6)
                        + "show() { printf '%s\\n' \"$@\"; }; "
                          "for f in conda pip module python claim_the_place find_conda open_the_environment finish; "
                          "do eval \"$f() { show \\\"\\$@\\\"; }\"; done; build; show \"$prefix\" \"${channels[@]}\""_L1;
                    VERIFY_CONTAINS(runProgram("bash", {"-c", script}).standardOutput, text + u'\n');
                }
            }
        }
        QVERIFY(!QFile::exists("/tmp/ran"));
    }
};

CLOISTER_ADD_TEST(EnvironmentFormsTest)
#include "EnvironmentFormsTest.moc"
