#include "cluster/EnvironmentBuild.h"
#include "cluster/JobActions.h"
#include "model/Text.h"
#include "support/Clusters.h"
#include "support/Test.h"

#include <QFile>

using namespace cloister;
using namespace cloister::test;

namespace {

const QString folder = "/nobackup/projects/alpha/ada/envs/";

Output make(const QStringList &options)
{
    return runCloister(QStringList{"env", "ada@test", "--run"} + options);
}

} // namespace

class LiveCondaTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        skipWithoutConda();
        setUpLogin();
    }

    void installsCondaAndMakesAnEnvironmentThatAJobCanUse()
    {
        const Output made = make({"--name", "first", "--package", "six>=1.10"});
        QVERIFY2(made.exit.succeeded(), qPrintable(made.standardError));
        QCOMPARE(made.standardOutput.trimmed(), folder + "first"_L1);

        const auto cluster = openWithChoices("ada@test");
        QVERIFY(findBy(cluster->environments().value(), &Environment::name, "first").python.startsWith("3.12"_L1));
        const JobForm form{.kind = JobForm::Kind::Batch,
                           .environment = folder + "first"_L1,
                           .command = "python -c 'import six; print(six.__file__)' >~/used"};
        const QString id = valueOf(submitForm(*cluster, form));
        waitForState(id, "COMPLETED");
        QVERIFY(readText("/users/ada/used").startsWith(folder + "first/"_L1));
    }

    void aFailureLeavesNothingBehind()
    {
        const Output made = make({"--name", "second", "--package", "no-such-package"});
        QCOMPARE(made.exit.status, 1);
        VERIFY_CONTAINS(made.standardError, "no-such-package");
        QVERIFY(!QFile::exists(folder + "second"_L1));
    }

    void aFolderThatExistsIsLeftAlone()
    {
        asUser("ada", "mkdir work; echo precious >work/notes");
        VERIFY_CONTAINS(make({"--name", "x", "--prefix", "~/work"}).standardError, "exists already");
        VERIFY_CONTAINS(make({"--name", "x", "--prefix", "~/new/../work"}).standardError, "--prefix");
        QCOMPARE(readText("/users/ada/work/notes"), "precious\n");
    }

    void cancellingRemovesTheUnfinishedEnvironment()
    {
        const auto cluster = openWithChoices("ada@test");
        EnvironmentBuild build(
            *cluster,
            planEnvironment({.name = "third", .account = "alpha", .packages = {"jupyterlab"}}, cluster->choices()));
        waitUntil([] { return QFile::exists(folder + "third"_L1); }, "conda to start on it");
        build.cancel();
        waitUntil([&build] { return !build.isRunning(); }, "the build to end");
        QVERIFY(!QFile::exists(folder + "third"_L1));
    }
};

CLOISTER_TEST_MAIN(LiveCondaTest)
#include "LiveCondaTest.moc"
