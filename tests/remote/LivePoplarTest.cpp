#include "cluster/jobs/JobDefaults.h"
#include "cluster/software/PoplarCheck.h"
#include "cluster/software/PoplarInstall.h"
#include "support/Clusters.h"
#include "support/Screen.h"
#include "support/Tarballs.h"
#include "support/Transfers.h"

using namespace cloister;
using namespace cloister::test;

namespace {

const QString usualFolder = "/users/ada/poplar/";

Output runPoplar(const QString &tarball, const QStringList &options)
{
    return runCloister(QStringList{"poplar", "ada@test", tarball} + options);
}

Output succeeding(const Output &output)
{
    QVERIFY2(output.exit.succeeded(), qPrintable(output.standardError));
    return output;
}

QString refusalOf(const Output &output)
{
    QCOMPARE(output.exit.status, 1);
    return output.standardError;
}

PoplarPlan planFor(const QString &path, const Cluster &cluster)
{
    const auto tarball = resultOf(readPoplarTarball(path, {}, qApp));
    return planPoplar({}, valueOf(tarball), cluster.choices());
}

// What a batch job's script prints when it is run on the host.
QString jobOutput(Cluster &cluster, const JobForm::Values &values)
{
    fetch(cluster.sdks());
    const QString script = planJob(JobForm{.kind = JobForm::Kind::Batch}.with(values), cluster.choices()).script;
    return succeeding(
               runOn(cluster, {.program = "job", .script = script, .environment = {"POPLAR_SDK_ENABLED=/another"}}))
        .standardOutput;
}

} // namespace

class LivePoplarTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpLogin();
        writeFile(".config/cloister/sites/pod.json",
                  R"({"format_version": 1, "name": "POD", "host": "login1", "scheduler": "none"})");
    }

    void init() { shell("rm -rf "_L1 + usualFolder); }

    void bothLayoutsAreInstalledListedAndUsed()
    {
        for (const QString &sdk : {olderSdk, newerSdk}) {
            const Output output = succeeding(runPoplar(makeSdkTarball(sdk), {"--run"}));
            QCOMPARE(output.standardOutput.trimmed(), usualFolder + sdk);
            QCOMPARE(output.standardError.count("Hello world!"_L1), 2);
        }
        QCOMPARE(shell(u"ls -A %1.uploads"_s.arg(usualFolder)), "lock");
        const auto cluster = open("ada@test");
        const QList<PoplarSdk> sdks = fetch(cluster->sdks());
        QCOMPARE(sdks.size(), 2);
        QCOMPARE(sdks.first().build.version, "3.3.0");
        for (const PoplarSdk &sdk : sdks) {
            const QString said =
                jobOutput(*cluster, {{"sdk", sdk.path}, {"command", "popc --version; echo popart $POPART_ENABLED"}});
            VERIFY_CONTAINS(said, "POPLAR version "_L1 + sdk.build.version);
            VERIFY_CONTAINS(said, "popart yes");
        }
        VERIFY_CONTAINS(succeeding(runCloister({"job", "ada@test", "--sdk", "2.4"})).standardOutput, olderSdk);
        VERIFY_CONTAINS(refusalOf(runCloister({"job", "ada@test", "--sdk", "/tmp", "--check"})),
                        "--sdk: There is no Poplar SDK");
        VERIFY_CONTAINS(refusalOf(runCloister({"job", "ada@pod"})), "no scheduler");
    }

    void runningAgainKeepsWhatIsThere()
    {
        const QString tarball = makeSdkTarball(newerSdk);
        succeeding(runPoplar(tarball, {"--run"}));
        const QString mine = writeFile(usualFolder + newerSdk + "/mine"_L1, "notes");
        const QString said = succeeding(runPoplar(tarball, {"--run"})).standardError;
        VERIFY_CONTAINS(said, "Hello world!");
        QVERIFY(!said.contains("Uploading"_L1));
        QCOMPARE(readText(mine), "notes");
    }

    void aCheckChangesNothingAndNamesWhatIsWrong()
    {
        const QString tarball = makeSdkTarball(olderSdk, "head -c 3M /dev/zero >large");
        VERIFY_CONTAINS(succeeding(runPoplar(tarball, {"--check"})).standardError, "This SDK is for Ubuntu 18.04, but");
        VERIFY_CONTAINS(succeeding(runPoplar(tarball, {"--offline"})).standardOutput, "poprun --num-instances 2");
        VERIFY_CONTAINS(refusalOf(runPoplar(tarball, {"--run", "--folder", "/opt/not-mine"})), "may write in");
        VERIFY_CONTAINS(refusalOf(runPoplar(tarball, {"--run", "--framework", "poptorch", "--python", "/no/python"})),
                        "needs Python 3.12");
        shell("mkdir /opt/small && mount -t tmpfs -o size=2M,mode=1777 tmpfs /opt/small");
        VERIFY_CONTAINS(refusalOf(runPoplar(tarball, {"--run", "--folder", "/opt/small/sdks"})), "does not fit");
        QVERIFY(!QFile::exists(usualFolder) && !QFile::exists("/opt/small/sdks"));
    }

    void aBadTarballLeavesNothing()
    {
        const QString cut = makeSdkTarball(newerSdk);
        shell("truncate -s -200 "_L1 + cut);
        VERIFY_CONTAINS(refusalOf(runPoplar(cut, {"--run"})), "truncated");
        VERIFY_CONTAINS(refusalOf(runPoplar(makeSdkTarball(newerSdk, "touch ../other", "other"), {"--run"})),
                        "outside its folder");
        QVERIFY(!QFile::exists(usualFolder));
    }

    void aWrongChecksumUnpacksNothing()
    {
        const auto cluster = open("ada@test");
        const PoplarPlan plan = planFor(makeSdkTarball(newerSdk), *cluster);
        shell(u"printf X | dd of=%1 bs=1 seek=5 conv=notrunc status=none"_s.arg(plan.tarball.path));
        PoplarInstall install(*cluster, plan);
        const auto result = resultOf<void>([&install](QObject *context, const auto &done) {
            connect(&install, &PoplarInstall::finished, context, done);
            install.start();
        });
        VERIFY_CONTAINS(errorOf(result), "checksum is wrong");
        QCOMPARE(shell(u"find %1 -type f -printf %f"_s.arg(usualFolder)), "lock");
    }

    void aTarballThatIsNotCopiedComesWithItsReason()
    {
        const auto cluster = open("ada@test");
        const PoplarPlan plan = planFor(makeSdkTarball(newerSdk), *cluster);
        QVERIFY(QFile::remove(plan.tarball.path));
        PoplarInstall install(*cluster, plan);
        const auto result = resultOf<void>([&install](QObject *context, const auto &done) {
            connect(&install, &PoplarInstall::finished, context, done);
            install.start();
        });
        VERIFY_CONTAINS(errorOf(result), "could not be uploaded.\nThere is no such file");
    }

    void oneGreetingIsNotEnough()
    {
        const QString tarball = makeSdkTarball(newerSdk, "sed -i 's/in 0 1/in 0/' poplar-*/bin/poprun");
        VERIFY_CONTAINS(refusalOf(runPoplar(tarball, {"--run"})), "2 times, and printed it 1");
    }

    void anUploadResumesAfterACut()
    {
        const auto cluster = open("ada@test");
        const QString findServer =
            R"(p=$$; until [[ $(</proc/$p/comm) == sshd* ]]; do read -r _ _ _ p _ </proc/$p/stat || exit; done; echo $p)";
        const QString server =
            succeeding(runOn(*cluster, {.program = "find-server", .script = findServer})).standardOutput;
        PoplarInstall install(
            *cluster, planFor(makeSdkTarball(newerSdk, "head -c 40M /dev/urandom | tee ~/large >large"), *cluster));
        std::optional<Result<void>> result;
        connect(&install, &PoplarInstall::finished, this, [&result](const Result<void> &end) { result = end; });
        TransferGate gate(TransferGate::InsideLargeFile);
        install.start();
        gate.waitForArrival();
        shell("kill -KILL "_L1 + server);
        gate.open();
        waitUntil([&cluster] { return !cluster->isOnline(); }, "the cut");
        QVERIFY(!QFile::exists(usualFolder + newerSdk));

        ScriptedUser nobody;
        cluster->open(nobody.prompter());
        waitUntil([&result] { return result.has_value(); }, "it to resume by itself");
        QCOMPARE(errorText(valueOf(result)), "");
        QCOMPARE_GT(install.resumedFrom(), 4 * MiB);
        shell(u"cmp ~/large %1%2/large"_s.arg(usualFolder, newerSdk));
    }

    void anAwkwardFolderStaysText()
    {
        const QString folder = "/users/ada/it's $(touch ran) *";
        const QString tarball = QDir::home().filePath("-my `sdk` (1).tar.gz");
        QVERIFY(QFile::rename(makeSdkTarball(olderSdk), tarball));
        succeeding(runPoplar(tarball, {"--run", "--folder", folder}));
        QCOMPARE(fetch(open("ada@test")->sdks()).value(0).path, folder + u'/' + olderSdk);
        QVERIFY(!QFile::exists("/users/ada/ran"));
        shell("rm -r "_L1 + shellQuote(folder));
    }

    void environmentsAreMadeFromTheWheels()
    {
        skipWithoutConda();
        shell("/cache/conda/micromamba create -qy --no-rc -r /opt/mamba -p /opt/python -c file:///cache/conda/channel "
              "python=3.12");
        const QString tarball = makeSdkTarball(newerSdk);
        for (const QString &framework : poplarFrameworks())
            succeeding(runPoplar(tarball, {"--run", "--framework", framework, "--python", "/opt/python/bin/python"}));
        const auto cluster = open("ada@test");
        QCOMPARE(fetch(cluster->sdks()).value(0).frameworks, poplarFrameworks());
        const QString sdk = usualFolder + newerSdk;
        QCOMPARE(jobOutput(*cluster,
                           {{"sdk", sdk}, {"command", "python -c 'import poptorch; print(poptorch.__version__)'"}}),
                 "3.3.0\n");
        const bool isIntel = readText("/proc/cpuinfo").contains("GenuineIntel"_L1);
        VERIFY_CONTAINS(
            jobOutput(*cluster,
                      {{"sdk", sdk},
                       {"framework", "tensorflow"},
                       {"command", "python -c 'import keras, tensorflow.python.ipu as ipu; print(ipu.build)'"}}),
            isIntel ? u"2.6.3 intel"_s : u"2.6.3 amd"_s);
    }

    void theWindowInstallsOneAndOpensATerminalWithIt()
    {
        Screen screen;
        screen.connectTo("ada@pod");
        screen.goTo("Environments");
        screen.click("installSdk");
        screen.fill("tarball", makeSdkTarball(olderSdk));
        screen.waitFor("Poplar 2.4.0 for Ubuntu 18.04");
        screen.click("run");
        screen.waitFor("Install anyway");
        QVERIFY(!QFile::exists(usualFolder));
        screen.click("run");
        screen.waitFor("The SDK is installed");
        screen.goTo("Environments");
        screen.waitFor("Poplar 2.4.0 | Ubuntu 18.04 | none");
        QVERIFY(!screen.isShown("useSdk"));
        screen.pick("sdkTerminal", "With the SDK alone");
        screen.waitFor("ada@login1:~$");
        screen.typeLine("popc --version; echo sensors=$GCDA_MONITOR");
        screen.waitFor("POPLAR version 2.4.0");
        screen.waitFor("sensors=1");
    }
};

CLOISTER_ADD_TEST(LivePoplarTest)
#include "LivePoplarTest.moc"
