#include "support/Kubernetes.h"
#include "support/Screen.h"

#include <QPushButton>

using namespace cloister;
using namespace cloister::test;

// The wizards' manifests, sent to a real kube-apiserver. The tests build on one another.
class KubeManifestsTest : public QObject
{
    Q_OBJECT

    static QString succeed(const QStringList &arguments)
    {
        const Output output = runCloister(arguments);
        QVERIFY2(output.exit.succeeded(), qPrintable(output.standardError));
        return output.standardOutput + output.standardError;
    }
    static Json notebook(const QString &name) { return kubeObject("--namespace=vision notebook "_L1 + name); }

    static void verifyWorksInVolume(const Json &spec, const QString &home)
    {
        const Json &container = spec["containers"][0];
        QCOMPARE(container["workingDir"].get<QString>(), home);
        QCOMPARE(itemWith(container["env"], "name", "HOME")["value"].get<QString>(), home);
        for (const char *path : {"/home/jovyan", "/opt/app-root/src"}) {
            const auto volume = itemWith(container["volumeMounts"], "mountPath", path)["name"].get<std::string>();
            QVERIFY(itemWith(spec["volumes"], "name", volume.c_str()).contains("persistentVolumeClaim"));
        }
        // The pod that a controller would make of it is valid too.
        const Json pod{{"apiVersion", "v1"}, {"kind", "Pod"}, {"metadata", {{"name", "lab-0"}}}, {"spec", spec}};
        kubectl("create --dry-run=server --namespace=speech --filename=-", QByteArray::fromStdString(pod.dump()));
    }

private slots:
    void initTestCase()
    {
        setUpKubernetes();
        createObjects("pods");
    }

    // Before any of OpenShift AI's kinds is served.
    void onKubeflowAWorkbenchWorksInItsVolume()
    {
        serveKind("Notebook", "kubeflow.org", "v1", "notebooks.yaml");
        succeed({"workbench", "kube:ada", "--name", "flow", "--profile", "none", "--image",
                 "ghcr.io/kubeflow/kubeflow/notebook-servers/jupyter:v1.10.0", "--storage", "1G", "--run"});
        const Json spec = notebook("flow")["spec"]["template"]["spec"];
        // No controller is there to release the claim.
        kubectl("delete --namespace=vision --wait=false pvc flow-storage");
        kubectl(R"(patch --namespace=vision pvc flow-storage --type=merge --patch={"metadata":{"finalizers":null}})");
        kubectl("delete crd notebooks.kubeflow.org");
        verifyWorksInVolume(spec, "/home/jovyan");
    }

    void writesTheNewestKindThatIsServed()
    {
        VERIFY_CONTAINS(cloisterRefuses({"profile", "kube:admin"}), "hardware profiles");
        const Json toleration =
            Json::parse(R"([{"effect": "NoSchedule", "key": "pool", "operator": "Equal", "value": "no"}])");
        const QStringList create{"profile", "kube:admin", "--resource", "amd.com/gpu", "--run"};
        const QString place = " amd-gpu --namespace=redhat-ods-applications";

        serveKind("AcceleratorProfile", "dashboard.opendatahub.io", "v1", "acceleratorprofiles.yaml");
        succeed(create);
        QCOMPARE(kubeObject("acceleratorprofile"_L1 + place)["spec"]["tolerations"], toleration);

        serveKind("HardwareProfile", "dashboard.opendatahub.io", "v1alpha1", "hardwareprofiles-dashboard.yaml");
        succeed(create);
        QCOMPARE(
            kubeObject("hardwareprofiles.dashboard.opendatahub.io"_L1 + place)["spec"]["identifiers"][2]["maxCount"],
            2);

        serveOpenShiftAi();
        succeed(create);
        QCOMPARE(kubeObject("hardwareprofiles.infrastructure.opendatahub.io"_L1
                            + place)["spec"]["scheduling"]["node"]["tolerations"],
                 toleration);
        VERIFY_CONTAINS(cloisterRefuses(create), "has a profile of this name already");
        QCOMPARE(succeed({"profile", "kube:admin", "--list"}).count("amd.com/gpu"), 3);
    }

    void aProfileForUntaintedNodesIsAccepted()
    {
        VERIFY_CONTAINS(succeed({"profile", "kube:admin", "--resource", "habana.ai/gaudi", "--check"}),
                        "created (server dry run)");
    }

    void aTitleStaysText()
    {
        const QString title = awkwardTexts(12).join(u' ') + "\n---\nkind: Secret"_L1;
        succeed({"profile", "kube:admin", "--name", "odd", "--title=x"_L1 + title, "--kind", "accelerator", "--run"});
        QCOMPARE(kubeObject("acceleratorprofile odd --namespace=redhat-ods-applications")["spec"]["displayName"]
                     .get<QString>(),
                 u'x' + title);
    }

    void aRestrictedUserIsToldWhatTheyMayNotCreate()
    {
        VERIFY_CONTAINS(
            cloisterRefuses({"profile", "kube:ada", "--name", "mine", "--run"}),
            "permission to create hardwareprofiles.infrastructure.opendatahub.io in redhat-ods-applications");
    }

    void aHiddenProfileIsNotCalledMissing()
    {
        VERIFY_CONTAINS(cloisterRefuses({"workbench", "kube:bob", "--profile", "nvidia"}),
                        "--profile: You don't have permission to list");
    }

    void aDryRunChangesNothing()
    {
        VERIFY_CONTAINS(succeed({"workbench", "kube:ada", "--name", "lab", "--check"}),
                        "notebook.kubeflow.org/lab created (server dry run)");
        QVERIFY(kubeObject("notebooks --namespace=vision")["items"].empty());
    }

    void aRefusedClaimLeavesNoWorkbench()
    {
        VERIFY_CONTAINS(cloisterRefuses({"workbench", "kube:ada", "--name", "lab", "--storage", "1T", "--run"}),
                        "more than the project's quota");
        QVERIFY(kubeObject("notebooks --namespace=vision")["items"].empty());
    }

    void startsAndStopsAWorkbench()
    {
        VERIFY_CONTAINS(succeed({"workbench", "kube:ada", "--name", "lab", "--profile", "nvidia", "--count", "2",
                                 "--storage", "5 GB", "--run"}),
                        "has only 1 of 3 left");
        const Json spec = notebook("lab")["spec"]["template"]["spec"];
        QCOMPARE(spec["containers"][0]["resources"]["limits"]["nvidia.com/gpu"], "2");
        QCOMPARE(spec["containers"][0]["image"], "images.example.org/pytorch:2025.1");
        QCOMPARE(spec["tolerations"][0]["key"], "nvidia.com/gpu");
        QCOMPARE(kubeObject("pvc lab-storage --namespace=vision")["spec"]["resources"]["requests"]["storage"], "5Gi");
        verifyWorksInVolume(spec, "/opt/app-root/src");

        const auto state = [] {
            return itemWith(cloisterJson({"status", "kube:ada", "--only", "jobs", "--json"})["jobs"], "name",
                            "lab")["state"];
        };
        VERIFY_CONTAINS(succeed({"workbench", "kube:ada", "--name", "lab", "--stop"}), "kubeflow-resource-stopped=");
        QCOMPARE(state(), "pending");
        succeed({"workbench", "kube:ada", "--name", "lab", "--stop", "--run"});
        QCOMPARE(state(), "stopped");
        succeed({"workbench", "kube:ada", "--name", "lab", "--start", "--run"});
        QCOMPARE(state(), "pending");
    }

    void anothersWorkbenchIsNotMine()
    {
        VERIFY_CONTAINS(cloisterRefuses({"workbench", "kube:admin", "--name", "lab", "--stop", "--run"}), "is ada's");
        VERIFY_CONTAINS(succeed({"workbench", "kube:ada", "--name", "lab", "--start", "--run"}), "started already");
        QCOMPARE(runCloister({"workbench", "kube:ada", "--name", "lab", "--stop", "--count", "4"}).exit.status, 2);
        VERIFY_CONTAINS(cloisterRefuses({"workbench", "kube:admin", "--name", "lab"}),
                        "has a workbench of this name already");
    }

    void theWindowDoesTheSame()
    {
        Screen screen;
        screen.connectTo("kube:ada");
        screen.waitFor("You don't have permission to list nodes");
        screen.connectTo("kube:ada in vision");
        QCOMPARE(screen.window().dashboards().size(), 1);
        screen.click("startJob");
        screen.waitFor("kind: Notebook");
        screen.fill("name", "My Lab");
        screen.click("nameFix");
        screen.fill("claim", "datasets");
        screen.waitFor("This volume exists");
        screen.click("check");
        screen.waitFor("The cluster would accept this");
        screen.click("run");
        screen.waitFor("my-lab | Workbench");
        QCOMPARE(notebook("my-lab")["spec"]["template"]["spec"]["volumes"][0]["persistentVolumeClaim"]["claimName"],
                 "datasets");

        screen.click("stopWorkbench");
        screen.waitFor("kubeflow-resource-stopped=");
        screen.click("confirm");
        screen.waitFor("Stopped");
        QVERIFY(notebook("my-lab")["metadata"]["annotations"].contains("kubeflow-resource-stopped"));
    }
};

CLOISTER_ADD_TEST(KubeManifestsTest)
#include "KubeManifestsTest.moc"
