#include "cluster/jobs/JobDefaults.h"
#include "cluster/software/EnvironmentReport.h"
#include "cluster/software/Environments.h"
#include "support/Builds.h"
#include "support/Clusters.h"
#include "support/Test.h"

#include <QFile>
#include <QProcess>

using namespace cloister;
using namespace cloister::test;

namespace {

const QString adasEnvironments = "/nobackup/projects/alpha/ada/envs/";

Output makeAsAda(const QStringList &options)
{
    return runCloister(QStringList{"env", "ada@test", "--run"} + options);
}

} // namespace

// With the real conda, which the first test installs.
class LiveCondaTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpToyChannel(); }

    void withNoCondaACheckChangesNothing()
    {
        VERIFY_CONTAINS(runCloister({"env", "ada@test", "--name", "x", "--check"}).standardError,
                        "conda is not installed");
        QCOMPARE(shell("ls -A /nobackup/projects/alpha"), "");
    }

    void anInstallerWithTheWrongChecksumIsNotRun()
    {
        const QString sums = "/opt/site/bin/conda-installer.sha256";
        const QByteArray right = readText(sums).toUtf8();
        writeFile(sums, QByteArray(64, '0'));
        const Output made = makeAsAda({"--name", "first"});
        writeFile(sums, right);
        VERIFY_CONTAINS(made.standardError, "did not match its published checksum");
        QVERIFY(!QFile::exists("/nobackup/projects/alpha/ada/conda/bin"));
    }

    void installsCondaAndMakesARealEnvironmentThatAJobCanUse()
    {
        const QString dotFiles = "cat /users/ada/.{bashrc,profile} | cksum; ls /users/ada/.condarc 2>&1 || true";
        const QString before = shell(dotFiles);
        const Output made = makeAsAda(
            {"--name", "first", "--file",
             writeFile(
                 "environment.yml",
                 "dependencies:\n- python=3.12\n- six>=1.10\n- pip:\n  - -i file:///opt/toy/pip\n  - wheelie\n")});
        QVERIFY2(made.exit.succeeded(), qPrintable(made.standardError));
        QCOMPARE(made.standardOutput.trimmed(), adasEnvironments + "first"_L1);
        QCOMPARE(shell(dotFiles), before);
        QCOMPARE_LT(shell("du -sk /users/ada | cut -f 1").toInt(), 1024);

        const auto cluster = openWithChoices("ada@test");
        const Environment first = findBy(cluster->environments().value(), &Environment::name, "first");
        QCOMPARE(first.channels, QStringList{"file:///cache/conda/channel"});
        const JobForm form{.kind = JobForm::Kind::Batch,
                           .environment = first.prefix,
                           .command = "python -c 'import six, wheelie; print(six.__file__)' >~/used"};
        waitForState(valueOf(submitForm(*cluster, form)), "COMPLETED");
        QVERIFY(readText("/users/ada/used").startsWith(first.prefix));

        const auto packages = resultOf(listPackages(*cluster, first.prefix, qApp));
        const PackageList exported =
            summaryOf(valueOf(readPackageFile(portableFile(packageListOf(first, valueOf(packages))), "out.yml")));
        QCOMPARE(exported.python, "3.12");
        QVERIFY2(exported.packages.size() == 1 && exported.packages[0].startsWith("six=1."_L1),
                 qPrintable(exported.packages.join(u' ')));
        QCOMPARE(exported.pip, QStringList{"wheelie==1.0"});
    }

    void theSolverIsToldOfTheGpu()
    {
        const auto cluster = openWithChoices("ada@test");
        EnvironmentForm form = toyForm("torch", {"pytorch"});
        EnvironmentReport report = valueOf(checkForm(*cluster, planEnvironment(form, cluster->choices())));
        QCOMPARE(findBy(report.packages, &Package::name, "pytorch").build, "cuda_0");
        QVERIFY(!findBy(report.packages, &Package::name, "python").download);
        // The stand-in for Lustre has this project over its quota.
        QVERIFY(report.warnings.filter("cannot use a GPU").isEmpty()
                && !report.warnings.filter("may not fit").isEmpty());

        form.accelerator = "cpu";
        QCOMPARE(findBy(valueOf(checkForm(*cluster, planEnvironment(form, cluster->choices()))).packages,
                        &Package::name, "pytorch")
                     .build,
                 "cpu_0");
        QVERIFY(!QFile::exists(adasEnvironments + "torch"_L1));
    }

    void solvesForAnotherArchitectureAndStopsAtACpuBuild()
    {
        const auto cluster = openWithChoices("ada@test");
        Choices choices = cluster->choices();
        choices.partitions.first().arch = "ppc64le";
        EnvironmentForm form = toyForm("power", {"pytorch"});
        const QString refusal = errorOf(checkForm(*cluster, planEnvironment(form, choices)));
        VERIFY_CONTAINS(refusal, "cannot use a GPU: pytorch (cpu_power)");
        VERIFY_CONTAINS(refusal, "--accelerator cpu");
        form.accelerator = "cpu";
        const EnvironmentReport report = valueOf(checkForm(*cluster, planEnvironment(form, choices)));
        QCOMPARE(findBy(report.packages, &Package::name, "python").build, "power_0");

        choices.site.conda.glibcVersions["ppc64le"] = "2.17";
        VERIFY_CONTAINS(errorOf(checkForm(*cluster, planEnvironment(toyForm("power"), choices))), "__glibc");
    }

    void aConflictIsShownBeforeAnythingIsMade()
    {
        const Output made = makeAsAda({"--name", "second", "--package", "left", "--package", "right", "--channel",
                                       toyChannels[0], "--channel", toyChannels[1]});
        QCOMPARE(made.exit.status, 1);
        VERIFY_CONTAINS(made.standardError, "cannot be installed together");
        VERIFY_CONTAINS(made.standardError, "middle");
        QVERIFY(!QFile::exists(adasEnvironments + "second"_L1));
    }

    void aFolderThatExistsIsLeftAlone()
    {
        asUser("ada", "mkdir work; echo precious >work/notes");
        VERIFY_CONTAINS(makeAsAda({"--name", "x", "--prefix", "~/work"}).standardError, "exists already");
        VERIFY_CONTAINS(makeAsAda({"--name", "x", "--prefix", "~/new/../work"}).standardError, "--prefix");
        EnvironmentForm form = toyForm("x");
        form.prefix = "~/work/";
        VERIFY_CONTAINS(errorOf(buildForm(*openWithChoices("ada@test"), form)), "exists already");
        QCOMPARE(shell("cat /users/ada/work/*; ls -A /users/ada | grep work"), "precious\nwork");
    }

    void aFailedAdditionLeavesTheEnvironmentAsItWas()
    {
        const auto cluster = openWithChoices("ada@test");
        const QString listing =
            u"cd %1first && find . -name __pycache__ -prune -o -print | sort | cksum; cksum conda-meta/history"_s.arg(
                adasEnvironments);
        const QString before = shell(listing);
        EnvironmentForm form = toyForm("first", {"careless"});
        form.extend = true;
        form.pip = {"--index-url file:///opt/toy/pip", "absent"};
        VERIFY_CONTAINS(errorOf(buildForm(*cluster, form)), "pip has no such package");
        QCOMPARE(shell(listing), before);

        form.pip.clear();
        QCOMPARE(errorText(buildForm(*cluster, form)), "");
    }

    void secretsInAddressesReachTheServerAndNobodyElse_data()
    {
        QTest::addColumn<QString>("channel");
        QTest::newRow("password") << "http://ada:open%40sesame77@127.0.0.1:8123/conda";
        QTest::newRow("token") << "http://127.0.0.1:8123/t/opensesame77/conda";
    }

    void secretsInAddressesReachTheServerAndNobodyElse()
    {
        QFETCH(const QString, channel);
        const QString name = QString::fromUtf8(QTest::currentDataTag());
        const QString secret = "sesame77";
        const PrivateServer server("open@sesame77");
        const auto filesThatHoldIt = [&secret](const QString &reader) {
            return runProgram("runuser",
                              {"-u", reader, "--", "grep", "-rlsF", "-f", "-", "--exclude-dir=lib",
                               "--exclude-dir=" + QDir::home().dirName(), "/nobackup", "/users", "/tmp", "/var/spool"},
                              secret.toUtf8())
                .standardOutput;
        };

        shell(u"cd %1; rm -f linking; touch slow"_s.arg(switches));
        const QString index = "--index-url http://ada:open%40sesame77@127.0.0.1:8123/pip";
        const QStringList words{"env",       "ada@test", "--name",    name,           "--package",         "slow",
                                "--channel", channel,    "--channel", toyChannels[1], "--pip="_L1 + index, "--pip",
                                "wheelie"};
        QVERIFY(!cloisterPrints(words).contains(secret));
        QProcess making;
        making.setProcessChannelMode(QProcess::MergedChannels);
        making.start(CLOISTER_PROGRAM, words + QStringList{"--run"});
        const auto hasEnded = [&making] { return making.state() == QProcess::NotRunning; };
        waitUntil([&] { return hasEnded() || QFile::exists(switches + "linking"_L1); }, "the build");
        QCOMPARE(filesThatHoldIt("bob"), "");
        QFile::remove(switches + "slow"_L1);
        waitUntil(hasEnded, "the build to end");

        const QString log = QString::fromUtf8(making.readAll());
        VERIFY_CONTAINS(log, "Successfully installed wheelie");
        QVERIFY2(making.exitCode() == 0 && !log.contains(secret), qPrintable(log));
        VERIFY_CONTAINS(server.seenByPs(), "-m pip install");
        QVERIFY(!server.seenByPs().contains(secret));
        QCOMPARE(filesThatHoldIt("root"), "");

        // The environment remembers the channel, but not how to get in.
        const auto cluster = openWithChoices("ada@test");
        EnvironmentForm addition{
            .name = name, .account = "alpha", .partition = "gpu", .packages = {"numpy"}, .extend = true};
        shell(u"rm -r %1.conda-cache/pkgs/cache"_s.arg(adasEnvironments));
        VERIFY_CONTAINS(errorOf(checkForm(*cluster, planEnvironment(addition, cluster->choices()))), "needs a login");
        addition.channels = {channel, toyChannels[1]};
        QVERIFY(checkForm(*cluster, planEnvironment(addition, cluster->choices())));
        for (const Activity &entry : cluster->activity().entries())
            QVERIFY(!entry.runnable.contains(secret));
    }

    void activationWorksUnderSetU()
    {
        const auto cluster = openWithChoices("ada@test");
        const JobForm form{.kind = JobForm::Kind::Batch,
                           .environment = adasEnvironments + "first"_L1,
                           .command = "echo $CARELESS $- >~/strict",
                           .kept = "#!/bin/bash -eu"};
        Choices choices = cluster->choices();
        for (const QString &profile : QStringList{"/nobackup/projects/alpha/ada/conda/etc/profile.d/conda.sh", {}}) {
            choices.environments = {{.prefix = form.environment, .condaProfile = profile}};
            waitForState(runOn(*cluster, planJob(form, choices).command).standardOutput.trimmed(), "COMPLETED");
            QCOMPARE(asUser("ada", "cat strict && rm strict"), ".yes ehuB");
        }
    }
};

CLOISTER_ADD_TEST(LiveCondaTest)
#include "LiveCondaTest.moc"
