#include "support/Kubernetes.h"

using namespace cloister;
using namespace cloister::test;

// What an administrator and a restricted user see of a real kube-apiserver. The tests build on one another.
class KubeStatusTest : public QObject
{
    Q_OBJECT

    static QString accelerator(const Json &status, const char *node)
    {
        const Json item = itemWith(status["nodes"], "name", node)["accelerators"][0];
        return QString::fromStdString(
            Json::array({item["kind"], item["model"], item["total"], item["allocated"], item["free"]}).dump());
    }
    static QString problems(const Json &status) { return QString::fromStdString(status["problems"].dump()); }
    static QString doctor(const QString &site) { return runCloister({"doctor", site}).standardOutput; }

private slots:
    void initTestCase()
    {
        setUpLogin();
        setUpKubernetes();
        createObjects("pods");
    }

    void countsWhatPodsHaveRequested()
    {
        const Json status = cloisterJson({"status", "kube:admin", "--json"});
        QCOMPARE(problems(status), "[]");
        QCOMPARE(accelerator(status, "v100"), R"(["gpu","V100",4,3,1])");
        QCOMPARE(accelerator(status, "shared"), R"(["slice","T4",8,0,8])");
        QCOMPARE(accelerator(status, "cordoned"), R"(["gpu","V100",4,0,0])");
        QCOMPARE(accelerator(status, "amd"), R"(["gpu","MI210",2,0,2])");
        QCOMPARE(accelerator(status, "gaudi"), R"(["gaudi",null,8,0,7])");
        QCOMPARE(accelerator(status, "silent"), R"(["gaudi",null,8,0,0])");
        QCOMPARE(itemWith(status["nodes"], "name", "silent")["available"], false);
        QCOMPARE(itemWith(status["nodes"], "name", "v100")["memory_bytes"], 256 * GiB);
    }

    void aNodeOfSlicesSaysHowManyAreFree()
    {
        const QString table = runCloister({"status", "kube:admin", "--only", "nodes"}).standardOutput;
        QVERIFY2(table.contains(QRegularExpression("\\n *shared .*  8 slices")), qPrintable(table));
    }

    void podsAreJobsAndQuotasAreStorage()
    {
        const Json status = cloisterJson({"status", "kube:ada", "--json"});
        QCOMPARE(status["jobs"].size(), 3U);
        QCOMPARE(itemWith(status["jobs"], "id", "train")["gpus"], 2);
        QCOMPARE(itemWith(status["jobs"], "id", "finished")["state"], "completed");
        QCOMPARE(itemWith(status["jobs"], "id", "queued")["explanation"], "Unschedulable: Insufficient amd.com/gpu.");
        QCOMPARE(itemWith(status["storage"], "path", "resourcequota/budget")["used_bytes"], 60 * GiB);
        QCOMPARE(itemWith(status["storage"], "path", "pvc/datasets")["hard_bytes"], 60 * GiB);
        QVERIFY(itemWith(status["storage"], "path", "pvc/datasets")["used_bytes"].is_null());
        QCOMPARE(itemWith(status["quotas"], "resource", "requests.nvidia.com/gpu")["hard"], 3);
        QCOMPARE(cloisterJson({"status", "kube:admin in speech", "--json"})["jobs"][0]["id"], "theirs");
        QCOMPARE(
            itemWith(cloisterJson({"status", "kube:", "--all-users", "--json"})["jobs"], "id", "speech/theirs")["gpus"],
            1);
    }

    void reachesItThroughAnSshHost()
    {
        const QString file = writeFile(
            "remote.json", R"({"format_version": 1, "host": "ada@login1", "kubernetes": {"context": "admin"}})");
        for (const QString &site : {file, u"kube:admin via bob@login1"_s})
            QCOMPARE(accelerator(cloisterJson({"status", site, "--json"}), "v100"), R"(["gpu","V100",4,3,1])");
    }

    void aMisspeltProjectIsNotAnEmptyOne()
    {
        VERIFY_CONTAINS(problems(cloisterJson({"status", "kube:admin in vison", "--json"})), "no project called vison");
    }

    void takesTheContextsThatOcMakes()
    {
        QCOMPARE(cloisterJson({"status", "kube:vision/api-test:6443/ada@example.org", "--json"})["jobs"].size(), 3U);
    }

    void readsDevicesInsideThePod()
    {
        const QString lines = cloisterPrints({"gpus", "kube:ada", "--samples", "1", "--json"});
        const Json reading = Json::parse(lines.section(u'\n', 0, 0).toStdString());
        QCOMPARE(reading["job"], "train");
        QCOMPARE(reading["node"], "v100");
        QCOMPARE(reading["utilisation_percent"], 90);
    }

    void explainsWhyItCannotLogIn_data()
    {
        QTest::addColumn<QString>("site");
        QTest::addColumn<QString>("words");
        QTest::newRow("expired") << "kube:expired" << "does not accept your login";
        QTest::newRow("closed") << "kube:closed" << "cannot be reached";
        QTest::newRow("misspelt") << "kube:amin" << "It has: ada, admin";
        QTest::newRow("shell text") << "kube:$(touch /tmp/ran)" << "has no context called";
        QTest::newRow("bad project") << "kube:ada in Big_One" << "kube:CONTEXT";
    }
    void explainsWhyItCannotLogIn()
    {
        QFETCH(QString, site);
        QFETCH(QString, words);
        VERIFY_CONTAINS(cloisterRefuses({"status", site}), words);
        QVERIFY(!QFile::exists("/tmp/ran"));
    }

    void plainKubernetesHasNoProfiles()
    {
        VERIFY_CONTAINS(doctor("kube:admin"),
                        "FAILS  NVIDIA        5. Enabled profile: This cluster does not support hardware profiles.");
        VERIFY_CONTAINS(runCloister({"workbench", "kube:admin"}).standardError, "This cluster has no workbenches");
        VERIFY_CONTAINS(runCloister({"job", "kube:admin"}).standardError, "cloister workbench");
    }

    void readinessNamesTheFirstMissingStep()
    {
        serveOpenShiftAi();
        const QString report = doctor("kube:admin");
        VERIFY_CONTAINS(report, "works  NVIDIA        6. Workbench image: pytorch:2025.1\n");
        VERIFY_CONTAINS(report,
                        "FAILS  AMD           3. AMD GPU Operator: amd-gpu-operator.v1.3.0 is in phase Failed.");
        VERIFY_CONTAINS(report, "custom-gaudi:1.19.0 does not match the operator's version, 1.20.1.");
        QCOMPARE(report.count("FAILS"), 2);
    }

    void forbiddenIsNeverNotInstalled()
    {
        const QString report = doctor("kube:ada");
        VERIFY_CONTAINS(report, "permission to list clusterserviceversions.operators.coreos.com across the cluster");
        VERIFY_CONTAINS(report, "works  NVIDIA        5. Enabled profile: nvidia");
        QVERIFY2(!report.contains(QRegularExpression("not installed|FAILS")), qPrintable(report));

        const QString blind = doctor("kube:bob");
        VERIFY_CONTAINS(blind,
                        "permission to list hardwareprofiles.infrastructure.opendatahub.io in redhat-ods-applications");
        QVERIFY2(!blind.contains(QRegularExpression("not installed|FAILS  (NVIDIA|AMD|Intel)")), qPrintable(blind));
    }

    void namesEachMissingPermission()
    {
        const QString said = problems(cloisterJson({"status", "kube:bob", "--json"}));
        for (const char *permission : {"list nodes across the cluster", "list pods in vision",
                                       "list resourcequotas in vision", "list persistentvolumeclaims in vision"})
            VERIFY_CONTAINS(said, QString::fromUtf8(permission));
    }

    void freeIsUnknownWithoutOtherProjectsPods()
    {
        kubectl("create clusterrole see-nodes --verb=list --resource=nodes");
        kubectl("create clusterrolebinding see-nodes --clusterrole=see-nodes --user=ada");
        const Json status = cloisterJson({"status", "kube:ada", "--json"});
        QCOMPARE(accelerator(status, "v100"), R"(["gpu","V100",4,null,null])");
        QCOMPARE(accelerator(status, "cordoned"), R"(["gpu","V100",4,null,0])");
        VERIFY_CONTAINS(problems(status), "list pods across the cluster");
    }
};

CLOISTER_ADD_TEST(KubeStatusTest)
#include "KubeStatusTest.moc"
