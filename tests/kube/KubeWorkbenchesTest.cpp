#include "support/Apps.h"
#include "support/Browser.h"
#include "support/Kubernetes.h"
#include "support/Screen.h"

#include <QScopeGuard>

using namespace cloister;
using namespace cloister::test;

// What differs between the platforms that run workbenches, for a user who has rights in one project only.
// The cluster is Kubeflow at first, then OpenShift AI 2, and then OpenShift AI 3.
class KubeWorkbenchesTest : public QObject
{
    Q_OBJECT

    static Json notebook(const QString &name) { return kubeObject("--namespace=vision notebook "_L1 + name); }
    static void create(const Json &object) { kubectl("create --filename=-", QByteArray::fromStdString(object.dump())); }

    static QStringList workbench(const QString &name, const QStringList &more)
    {
        return QStringList{"workbench", "kube:ada", "--name", name} + more;
    }
    static void make(const QString &name, const QString &image)
    {
        cloisterPrints(workbench(name, {"--profile", "none", "--image", image, "--storage", "1G", "--run"}));
    }
    static QString checkStopping(const QString &name)
    {
        const Output output = runCloister(workbench(name, {"--stop", "--check"}));
        QVERIFY2(output.exit.succeeded(), qPrintable(output.standardError));
        return output.standardOutput + output.standardError;
    }

    // As the controller and a kubelet would.
    static void startPod(const QString &name)
    {
        const QString pod = name + "-0"_L1;
        create({{"apiVersion", "v1"},
                {"kind", "Pod"},
                {"metadata", {{"name", pod}, {"namespace", "vision"}}},
                {"spec", notebook(name)["spec"]["template"]["spec"]}});
        kubectl(R"(patch --namespace=vision --subresource=status --patch={"status":{"phase":"Running"}} pod )"_L1
                + pod);
    }

    static void select(Screen &screen, const QString &name)
    {
        screen.connectTo("kube:ada");
        screen.goTo("Jobs");
        screen.waitFor(name + " | Workbench"_L1);
        screen.selectRow(name + "-0"_L1);
    }
    // The offscreen platform has no browser, so the window shows the address.
    static void verifyOpening(const QString &name, const QString &shown)
    {
        Screen screen;
        select(screen, name);
        screen.click("openWorkbench");
        screen.waitFor(shown);
    }

private slots:
    void initTestCase()
    {
        setUpKubernetes();
        serveKind("Notebook", "kubeflow.org", "v1", "notebooks.yaml");
    }

    void aPodsPortIsReachedOnlyWithThePermissionToForward()
    {
        kubectl("run --namespace=vision --image=server server");
        kubectl(R"(patch --namespace=vision --subresource=status --patch={"status":{"phase":"Running"}} pod server)");
        QProcess server;
        server.start(CLOISTER_SOURCES "/tests/cluster/stand-ins/toy-app", {"127.0.0.1", "8050"});
        const auto stop = qScopeGuard([&server] {
            server.kill();
            server.waitForFinished();
        });
        const QStringList forward = splitWords("forward kube:ada --job server --port 8050");
        VERIFY_CONTAINS(cloisterRefuses(forward), "You don't have permission to forward pods' ports in vision");

        kubectl("create role forward --namespace=vision --verb=create --resource=pods/portforward");
        kubectl("create rolebinding forward --namespace=vision --role=forward --user=ada");
        waitUntil(
            [] {
                return shell("kubectl --context=ada auth can-i create pods --subresource=portforward || true")
                       == u"yes";
            },
            "the permission");
        const ServedLink port(forward);
        VERIFY_CONTAINS(httpGet(port.link), "toy on");
    }

    void warnsBeforeStoppingLosesFiles()
    {
        createObjects("old-workbench");
        QVERIFY(!checkStopping("old").contains("lost"));
        startPod("old");
        const QString warning = "The folder /home/jovyan is not on this workbench's volume";
        VERIFY_CONTAINS(checkStopping("old"), warning);

        Screen screen;
        select(screen, "old");
        screen.waitFor(warning);
        screen.click("stopWorkbench");
        screen.waitFor("or copy them to /opt/app-root/src. This runs:");
    }

    void anImageOfUnknownOriginWorksInTheVolume()
    {
        make("own", "images.example.org/own:1");
        const Json container = notebook("own")["spec"]["template"]["spec"]["containers"][0];
        QCOMPARE(itemWith(container["env"], "name", "HOME")["value"], "/home/jovyan");
        startPod("own");
        QVERIFY(!checkStopping("own").contains("lost"));
    }

    void onKubeflowItsDashboardHasTheLink() { verifyOpening("own", "Open it from the Kubeflow dashboard"); }

    void onVersion2AWorkbenchHasARoute()
    {
        serveKind("ImageStream", "image.openshift.io", "v1");
        serveKind("HardwareProfile", "infrastructure.opendatahub.io", "v1", "hardwareprofiles-infrastructure.yaml");
        serveKind("Route", "route.openshift.io", "v1");
        serveClusterKind("ConsoleLink", "console.openshift.io", "v1");
        createObjects("catalogue");
        createObjects("console");
        for (const QString &name : {u"old"_s, u"own"_s}) {
            create({{"apiVersion", "route.openshift.io/v1"},
                    {"kind", "Route"},
                    {"metadata",
                     {{"generateName", "nb-"}, {"namespace", "vision"}, {"labels", {{"notebook-name", name}}}}},
                    {"spec", {{"host", QString(name + ".apps.example.invalid"_L1)}}}});
        }
        verifyOpening("own", "https://own.apps.example.invalid/notebook/vision/own");
        cloisterPrints(workbench(QString(52, u'a'), {}));
    }

    void onVersion3AWorkbenchIsAtTheGateway()
    {
        serveClusterKind("DataScienceCluster", "datasciencecluster.opendatahub.io", "v2");
        make("lab", "pytorch");
        startPod("lab");
        verifyOpening("lab", "https://rh-ai.apps.example.invalid/notebook/vision/lab");
    }

    void oneFromBeforeTheUpgradeKeepsItsRoute()
    {
        verifyOpening("old", "https://old.apps.example.invalid/notebook/vision/old");
    }

    void withNoConsoleLinkTheDashboardHasIt()
    {
        kubectl("delete consolelink rhodslink");
        verifyOpening("lab", "Open it from the OpenShift AI dashboard");
    }

    void onlyTheSignInReplacesTheToken()
    {
        const Json made = notebook("lab");
        QCOMPARE(made["metadata"]["annotations"].at("notebooks.opendatahub.io/inject-auth"), "true");
        QCOMPARE(made["metadata"]["annotations"].at("notebooks.opendatahub.io/inject-oauth"), "true");
        QCOMPARE(made["spec"]["template"]["spec"].at("serviceAccountName"), "lab");
        QCOMPARE(made["spec"]["template"]["spec"]["containers"][0]["env"][1]["name"], "JUPYTER_IMAGE");
    }

    void aNameLeavesRoomForItsService()
    {
        const auto serverTakesService = [](const QString &name) {
            return runProgram("kubectl", {"create", "service", "clusterip", name + "-kube-rbac-proxy"_L1, "--tcp=8443",
                                          "--dry-run=server"})
                .exit.succeeded();
        };
        const QString longest(47, u'a');
        QVERIFY(serverTakesService(longest));
        cloisterPrints(workbench(longest, {"--check"}));
        QVERIFY(!serverTakesService(longest + u'a'));
        VERIFY_CONTAINS(cloisterRefuses(workbench(longest + u'a', {"--check"})), "up to 47 lower-case letters");
    }

    void saysWhenTheImageIsTheProjectsOwn()
    {
        const char *annotation = "opendatahub.io/workbench-image-namespace";
        QVERIFY(!notebook("lab")["metadata"]["annotations"].contains(annotation));

        Json stream = kubeObject("imagestream pytorch --namespace=redhat-ods-applications");
        stream["metadata"] = {{"name", "pytorch"}, {"namespace", "vision"}, {"labels", stream["metadata"]["labels"]}};
        stream["spec"]["tags"][0]["from"]["name"] = "images.example.org/vision/pytorch:patched";
        create(stream);
        make("patched", "pytorch:2025.1");
        const Json made = notebook("patched");
        QCOMPARE(made["metadata"]["annotations"].at(annotation), "vision");
        QCOMPARE(made["spec"]["template"]["spec"]["containers"][0]["image"],
                 "images.example.org/vision/pytorch:patched");
    }
};

CLOISTER_ADD_TEST(KubeWorkbenchesTest)
#include "KubeWorkbenchesTest.moc"
