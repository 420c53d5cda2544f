#include "cluster/jobs/JobDefaults.h"
#include "cluster/software/Environments.h"
#include "cluster/software/PoplarCheck.h"
#include "cluster/software/Sdks.h"
#include "model/Inventory.h"
#include "schedulers/slurm/ScriptReader.h"
#include "store/JobForms.h"
#include "store/JsonFields.h"
#include "store/RecipeFiles.h"
#include "support/Tarballs.h"
#include "support/Test.h"
#include "tools/software/Tar.h"

#include <QtEndian>

#include <numeric>

using namespace cloister;
using namespace cloister::test;

namespace {

Result<PoplarTarball> readTarball(const QString &path)
{
    return resultOf(readPoplarTarball(path, {}, qApp));
}

// For faults that tar will not make.
QByteArray tarHeader(const QByteArray &name, char type, Bytes size = 0)
{
    QByteArray header = name.leftJustified(512, '\0');
    header.replace(124, 12, QByteArray::number(size, 8).rightJustified(12, '0'));
    if (size >= 64 * GiB) { // GNU tar's binary form
        header.replace(124, 4, QByteArray::fromHex("80000000"));
        qToBigEndian(size, header.data() + 128);
    }
    header.replace(148, 8, "        ").replace(257, 7, "ustar  ")[156] = type;
    const int sum = std::accumulate(header.begin(), header.end(), 0, [](int all, char c) { return all + uchar(c); });
    return header.replace(148, 7, QByteArray::number(sum, 8).rightJustified(7, '0'));
}

// One partition for each way of asking.
Choices mixedCluster()
{
    using Kind = Accelerator::Kind;
    using Way = AcceleratorRequest::Way;
    const Site site{.partitions = {{.name = "p64", .ipuRequest = Way::Flag, .ipusPerNode = 16},
                                   {.name = "ipuq", .ipusPerNode = 64}}};
    const QList<Node> nodes{{.name = "a", .partitions = {"gpu"}, .accelerators = {{Kind::Gpu, {}, "gpu:v100", 4}}},
                            {.name = "b", .partitions = {"ipu"}, .accelerators = {{Kind::Ipu, {}, "ipu", 8}}},
                            {.name = "c", .partitions = {"hl"}, .accelerators = {{Kind::Gaudi, {}, "hpu:hl225", 8}}},
                            {.name = "d", .partitions = {"p64", "ipuq"}}};
    return {.site = site,
            .identity = {.user = "ada", .home = "/home/ada"},
            .partitions =
                partitionChoices({.partitions = {{"gpu", true}, {"ipu"}, {"hl"}, {"p64"}, {"ipuq"}}}, nodes, site),
            .sdks = {{"/opt/new", {"ubuntu_20_04", "3.3.0"}, {"poptorch"}}, {"/opt/old", {"ubuntu_20_04", "3.0.0"}}}};
}

JobPlan planBatch(const JobForm::Values &values, const Choices &choices = mixedCluster())
{
    return planJob(withDefaults(JobForm{.kind = JobForm::Kind::Batch, .command = "true"}.with(values), choices),
                   choices);
}

} // namespace

class PoplarFormsTest : public QObject
{
    Q_OBJECT

private slots:
    void aTarballIsReadInEveryFormat()
    {
        for (const QString &format : QStringList{"gnu", "pax", "ustar"}) {
            const QString path = makeSdkTarball(olderSdk, {}, "--format="_L1 + format);
            const PoplarTarball tarball = valueOf(readTarball(path));
            QCOMPARE(tarball.folderName, olderSdk);
            QCOMPARE(tarball.build, (PoplarBuild{"ubuntu_18_04", "2.4.0"}));
            QCOMPARE(tarball.wheels.size(), 6);
            QCOMPARE(tarball.sha256, shell("sha256sum <"_L1 + path).left(64));
            QCOMPARE(QString::number(tarball.fileCount), shell(u"tar -tf %1 | wc -l"_s.arg(path)));
            shell(u"gzip -dc %1 >~/plain.tar"_s.arg(path));
            QCOMPARE(valueOf(readTarball("~/plain.tar")).fileCount, tarball.fileCount);
        }
        QCOMPARE(PoplarBuild::fromName("poplar_sdk-centos_7_6-2.5.0-EA.1+947-ab"),
                 (PoplarBuild{"centos_7_6", "2.5.0-EA.1"}));
    }

    void anUnsafeTarballIsRefused_data()
    {
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("more");
        QTest::addColumn<QString>("cause");
        QTest::newRow("beside") << "touch ../other" << "other" << "path outside its folder: other";
        QTest::newRow("up") << "touch x" << "--transform 's,/x$,/../../x,'" << "path outside";
        QTest::newRow("absolute") << "touch ~/x" << "~/x" << "path outside";
        QTest::newRow("absolute link") << "ln -s ~ out" << "" << "link that leads outside";
        QTest::newRow("relative link") << "ln -s ../other out" << "" << "link that leads outside";
        QTest::newRow("chain") << "ln -s . here; ln -s here/.. out" << "" << "link that leads outside";
        QTest::newRow("hard link") << "touch x; ln x y" << "--sort=name --transform 's,.*/[xy]$,../x,RS'"
                                   << "link that leads outside";
        QTest::newRow("pipe") << "mkfifo pipe" << "" << "neither a file";
        QTest::newRow("no SDK") << "rm enable */enable.sh" << "" << "not a Poplar SDK";
    }

    void anUnsafeTarballIsRefused()
    {
        QFETCH(const QString, change);
        QFETCH(const QString, more);
        QFETCH(const QString, cause);
        VERIFY_CONTAINS(errorOf(readTarball(makeSdkTarball(newerSdk, change, more))), cause);
    }

    void aFolderWithContentsOfItsOwnIsRefused()
    {
        using Kind = tar::Entry::Kind;
        VERIFY_CONTAINS(errorOf(tar::soleFolder({{"sdk/", Kind::Folder}, {"sdk/lib/", Kind::Folder, {}, 1024}})),
                        "damaged at sdk/lib/");
    }

    void aFaultInAHeaderIsRefused()
    {
        const QByteArray start = tarHeader("sdk/", '5') + tarHeader("sdk/enable", '0');
        const QByteArray end(1024, '\0');
        QCOMPARE(valueOf(readTarball(writeFile("made.tar", start + end))).fileCount, 2);
        for (const auto &[rest, cause] : QList<std::pair<QByteArray, QString>>{
                 {"", "truncated"},
                 {end.first(100), "truncated"},
                 {tarHeader("sdk/a", '0', 4096) + end, "truncated"},
                 {tarHeader("sdk/a", '0').replace("sdk/a", "sdk/b") + end, "damaged"},
                 {tarHeader("sdk/a", '0', 101 * GiB) + end, "more than the limit"},
                 {tarHeader("sdk/a", '3') + end, "neither a file"},
                 {tarHeader("sdk/lib/", '5', 512) + tarHeader("../hidden", '0') + end, "damaged at sdk/lib/"},
                 {tarHeader("sdk/link", '2', 512) + end + end, "damaged at sdk/link"},
                 {tarHeader("label", 'V') + tarHeader("sdk/a", '0') + end, "neither a file"},
                 {tarHeader("long", 'L', 512) + QByteArray("sdk/b").leftJustified(512, '\0') + tarHeader("sdk/a", 'Z')
                      + end,
                  "neither a file"},
                 {tarHeader("../._a", '0') + tarHeader("sdk/a", '0') + end, "path outside"}})
            VERIFY_CONTAINS(errorOf(readTarball(writeFile("made.tar", start + rest))), cause);
    }

    void anSdkNeedsBash()
    {
        VERIFY_CONTAINS(planBatch({{"sdk", "/opt/new"}, {"kept", "#!/bin/sh"}}).problems.value(0).message,
                        "only in bash");
        QVERIFY(planBatch({{"sdk", "/opt/new"}, {"kept", "#!/usr/bin/env bash"}}).isRunnable());
    }

    void theCommandLineSpeaksOfTheOptionThatWasTyped()
    {
        const QString site = writeFile("site.json", R"({"format_version": 1, "name": "P", "host": "pod",
            "partitions": [{"name": "ipuq", "ipu_request": "partition", "ipus_per_node": 16}]})");
        VERIFY_CONTAINS(runCloister({"job", site, "--offline", "--ipus", "32"}).standardError,
                        "--ipus: A node in ipuq");
        const Output fewer = runCloister({"job", site, "--offline", "--ipus", "4"});
        QVERIFY(fewer.exit.succeeded());
        VERIFY_CONTAINS(fewer.standardError, "not asked for a number");
    }

    void aBrokenDownloadIsRefused()
    {
        const QString whole = makeSdkTarball(newerSdk);
        for (const QString &cut :
             QStringList{"head -c 900 <%1", "head -c -3 <%1", "gzip -dc %1 | head -c 4096 | gzip"}) {
            shell(cut.arg(whole) + " >~/cut.tar.gz; true"_L1);
            VERIFY_CONTAINS(errorOf(readTarball("~/cut.tar.gz")), "truncated");
        }
        shell(u"{ head -c -8 <%1; printf 'sum!'; tail -c 4 <%1; } >~/wrong-sum.tar.gz"_s.arg(whole));
        VERIFY_CONTAINS(errorOf(readTarball("~/wrong-sum.tar.gz")), "damaged");
        VERIFY_CONTAINS(errorOf(readTarball(writeFile("page.tar.gz", QByteArray("<p>Log in</p>").repeated(99)))),
                        "not a tar archive");
        VERIFY_CONTAINS(errorOf(readTarball(writeFile("empty.tar.gz", {}))), "not a tar archive");
        VERIFY_CONTAINS(errorOf(readTarball("made-up")), "does not exist");
    }

    void theHostsSystemAndQuotaAreWeighed()
    {
        const PoplarPlan plan =
            planPoplar({}, {.size = GiB, .build = {"centos_7_6", "2.4.0"}, .unpackedSize = 3 * GiB}, {});
        const auto problems = [&plan](const PoplarHost &host, const Usage &space) {
            return reportOn(plan, host, {.hostName = "pod", .arch = "x86_64"}, {.quotas = {{.space = space}}}).problems;
        };
        const PoplarHost host{.system = "rhel_7_9", .isWritable = true};
        QVERIFY(problems(host, {GiB, {}, 5 * GiB}).isEmpty());
        QVERIFY(problems(host, {2 * GiB, {}, 5 * GiB}).value(0, {.blocks = false}).blocks);
        QVERIFY(!problems(host, {2 * GiB, 5 * GiB, 9 * GiB}).value(0).blocks);
        QVERIFY(
            problems({.system = "centos_7", .isWritable = true, .uploaded = GiB}, {2 * GiB, {}, 5 * GiB}).isEmpty());
        VERIFY_CONTAINS(problems({.system = "ubuntu_22_04", .isWritable = true}, {}).value(0).message,
                        "for CentOS 7.6, but pod runs Ubuntu 22.04");
    }

    void theRootFolderIsRefused()
    {
        for (const QString &root : QStringList{"/", "///", "/./"})
            VERIFY_CONTAINS(planPoplar({.folder = root}, {}, {}).problems.value(0).message, "root folder");
        QVERIFY(planPoplar({.folder = "/opt"}, {}, {}).isRunnable());
    }

    void scriptsPassShellcheck()
    {
        const PoplarPlan plan =
            planPoplar({.framework = "tensorflow"}, valueOf(readTarball(makeSdkTarball(newerSdk))), {});
        VERIFY_CONTAINS(plan.script, "folder=\"$HOME\"/poplar\n");
        VERIFY_CONTAINS(plan.script, "python=python3.12\n");
        verifyPassesShellcheck(plan.script);
        verifyPassesShellcheck(planBatch({{"sdk", "/opt/new"}}).script);
        verifyPassesShellcheck(planBatch({{"sdk", "/opt/new"}, {"kind", "shell"}}).script);
    }

    void eachPartitionIsAskedInItsOwnWay_data()
    {
        QTest::addColumn<QString>("partition");
        QTest::addColumn<QString>("option");
        QTest::addColumn<int>("most");
        QTest::addColumn<bool>("hasIpus");
        QTest::newRow("GPUs") << "gpu" << "--gres=gpu:4" << 4 << false;
        QTest::newRow("GRES") << "ipu" << "--gres=ipu:4" << 8 << true;
        QTest::newRow("Gaudi") << "hl" << "--gres=hpu:4" << 8 << false;
        QTest::newRow("flag") << "p64" << "--ipus=4" << 16 << true;
        QTest::newRow("partition alone") << "ipuq" << "" << 64 << true;
    }

    void eachPartitionIsAskedInItsOwnWay()
    {
        QFETCH(const QString, partition);
        QFETCH(const QString, option);
        QFETCH(const int, most);
        QFETCH(const bool, hasIpus);
        const QString script = planBatch({{"partition", partition}, {"gpus", "4"}}).script;
        QCOMPARE(QRegularExpression("--(gres|ipus)\\S*").match(script).captured(), option);
        QCOMPARE(script.contains("\nexport GCDA_MONITOR=1"_L1), hasIpus);
        QVERIFY(!planBatch({{"partition", partition}, {"gpus", QString::number(most)}}).looksDoomed());
        QVERIFY(planBatch({{"partition", partition}, {"gpus", QString::number(most + 1)}}).looksDoomed());

        const JobForm again = withDefaults(valueOf(slurm::readJobScript(script)), mixedCluster());
        QCOMPARE(again.kept, "");
        QCOMPARE(planJob(again, mixedCluster()).script, script);
    }

    void aRequestThatNoFieldCanSayIsKept()
    {
        const JobForm form = withDefaults(
            {.kind = JobForm::Kind::Batch, .gpus = 0, .command = "run", .kept = "#SBATCH --gres=ipu:c600:2"},
            mixedCluster());
        QCOMPARE(form.partition, "ipu");
        QCOMPARE(form.kept, "#SBATCH --gres=ipu:c600:2");
        VERIFY_CONTAINS(planJob(form, mixedCluster()).script, "GCDA_MONITOR=1");
        QVERIFY(!planJob(form.with({{"gpus", "1"}}), mixedCluster()).isRunnable());
    }

    void aQosLimitsIpusByTheirName()
    {
        Choices choices = mixedCluster();
        choices.qos = {{.name = "small"}};
        choices.qos.first().limits.perJob.insert("gres/ipu", 2);
        VERIFY_CONTAINS(
            planBatch({{"partition", "ipu"}, {"gpus", "4"}, {"qos", "small"}}, choices).problems.value(0).message,
            "at most 2 IPUs");
    }

    void condaBuildsForCudaOnlyWhereThereAreGpus()
    {
        Choices choices = mixedCluster();
        choices.recipes = store::recipeBook();
        QCOMPARE(planEnvironment({.name = "e", .partition = "gpu"}, choices).accelerator, "cuda");
        QCOMPARE(planEnvironment({.name = "e", .partition = "ipu"}, choices).accelerator, "cpu");
    }

    void anSdkBringsItsEnvironment()
    {
        VERIFY_CONTAINS(planBatch({{"sdk", "/opt/new"}}).script, "--partition=ipu\n");
        VERIFY_CONTAINS(planBatch({{"sdk", "/opt/new"}}).script, "/venv-poptorch/bin/activate");
        QVERIFY(!planBatch({{"sdk", "/opt/new"}, {"framework", "none"}}).script.contains("venv"_L1));
        QVERIFY(!planBatch({{"sdk", "/opt/new"}, {"env", "/conda"}}).script.contains("venv"_L1));
        VERIFY_CONTAINS(planBatch({{"sdk", "/opt/old"}, {"framework", "poptorch"}}).problems.value(0).message,
                        "no PopTorch environment");
        QCOMPARE(valueOf(findSdk("3.3", mixedCluster())), "/opt/new");
        VERIFY_CONTAINS(errorOf(findSdk("3", mixedCluster())), "several");

        const JobForm form{.sdk = "/opt/new", .framework = "poptorch"};
        store::FieldError error;
        QCOMPARE(store::formFromJson(Json::parse(store::formToJson(form).dump()), {}, error), form);
    }
};

CLOISTER_ADD_TEST(PoplarFormsTest)
#include "PoplarFormsTest.moc"
