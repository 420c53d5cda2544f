#include "support/Screen.h"
#include "support/Tarballs.h"

using namespace cloister;
using namespace cloister::test;

class LiveIpuJobTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpLogin();
        QVERIFY(runCloister({"poplar", "ada@test", makeSdkTarball(newerSdk), "--run"}).exit.succeeded());
    }

    void cleanup() { cancelAllJobs(); }

    void aJobGetsItsIpusItsSdkAndItsSensors()
    {
        const QString id =
            cloisterPrints({"job", "ada@test", "--kind", "batch", "--ipus", "2", "--sdk", "3.3", "--folder", "~",
                            "--run", "--", "popc --version; echo sensors=$GCDA_MONITOR"})
                .trimmed();
        waitForState(id, "COMPLETED");
        VERIFY_CONTAINS(asUser("ada", "scontrol show job "_L1 + id), "ipu:2");
        const QString log = readText(u"/users/ada/slurm-%1.out"_s.arg(id));
        VERIFY_CONTAINS(log, "POPLAR version 3.3.0");
        VERIFY_CONTAINS(log, "sensors=1");
    }

    void jupyterLabIsAddedToTheSdksOwnEnvironment()
    {
        const QString venv = u"/users/ada/poplar/%1/venv-poptorch"_s.arg(newerSdk);
        const auto removal = qScopeGuard([&venv] { shell("rm -rf "_L1 + venv); });
        asUser("ada", u"mkdir -p %1/bin; touch %1/.finished %1/bin/activate %1/bin/python"_s.arg(venv));
        VERIFY_CONTAINS(runCloister({"job", "ada@test", "--kind", "jupyter", "--sdk", "3.3", "--check"}).standardError,
                        venv + "/bin/pip install jupyterlab"_L1);
    }

    void anSdkLeadsToAShellOnIpus()
    {
        Screen screen;
        screen.connectTo("ada@test");
        screen.goTo("Environments");
        screen.waitFor("Poplar 3.3.0");
        screen.click("useSdk");
        screen.waitFor("--gres=ipu:1");
        QCOMPARE(screen.find("gpus")->accessibleName(), "IPUs");
        screen.click("run");
        screen.waitFor("ada@acc1");
        screen.typeLine("popc --version");
        screen.waitFor("POPLAR version 3.3.0");
    }
};

CLOISTER_ADD_TEST(LiveIpuJobTest)
#include "LiveIpuJobTest.moc"
