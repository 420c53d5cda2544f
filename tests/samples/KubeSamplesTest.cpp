#include "base/Yaml.h"
#include "schedulers/kubernetes/Catalogue.h"
#include "schedulers/kubernetes/Machines.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::kube;
using namespace cloister::test;

// The samples are parts of Nodes, so each test puts its part into a whole one.
class KubeSamplesTest : public QObject
{
    Q_OBJECT

    static QString part(const QString &name) { return sample("kubernetes/"_L1 + name); }
    static Json parsed(const QString &name) { return valueOf(parseDocuments(part(name), name)).at(0); }
    static Json pairs(const QString &text, const QString &separator)
    {
        Json found = Json::object();
        for (const auto &match :
             QRegularExpression(R"((\S+/[\w.-]+))"_L1 + separator + R"((\S+))"_L1).globalMatch(text))
            found[match.captured(1).toStdString()] = match.captured(2);
        return found;
    }
    static Node nodeOf(const Json &labels, const Json &capacity)
    {
        Objects objects;
        objects << Json{{"kind", "Node"}, {"metadata", {{"labels", labels}}}, {"status", {{"capacity", capacity}}}};
        return readMachines(objects, {}).at(0).node;
    }
    static QString described(const Json &labels, const Json &capacity)
    {
        return describeAccelerators(nodeOf(labels, capacity).accelerators);
    }

private slots:
    void migIsSlicesOnlyWhenItIsOn()
    {
        QCOMPARE(described(parsed("node-labels-h100-no-mig.json"), {{"nvidia.com/gpu", "1"}}), u"1 × H100"_s);
        QCOMPARE(described(parsed("node-labels-h100-mig-mixed.json"), {{"nvidia.com/gpu", "0"},
                                                                       {"nvidia.com/mig-1g.10gb", "2"},
                                                                       {"nvidia.com/mig-2g.20gb", "1"},
                                                                       {"nvidia.com/mig-3g.40gb", "1"}}),
                 u"2 × H100 1g.10gb slice, 1 × H100 2g.20gb slice, 1 × H100 3g.40gb slice"_s);
    }

    void timeSlicingIsSlices()
    {
        for (const char *name :
             {"node-describe-excerpt-t4-time-sliced.txt", "node-describe-excerpt-t4-time-sliced-renamed.txt"}) {
            const QString text = part(QString::fromUtf8(name));
            QCOMPARE(described(pairs(text, "="), pairs(text, ": +")), u"16 × T4 slice"_s);
        }
    }

    void readsEachVendor()
    {
        QCOMPARE(described(pairs(part("node-labels-excerpt-amd-mi300x.txt"), "="), {{"amd.com/gpu", "8"}}),
                 u"8 × MI300X"_s);
        QCOMPARE(described({}, parsed("node-capacity-excerpt-openshift-nvidia.yaml")["capacity"]), u"1 × GPU"_s);
        const Node gaudi = nodeOf({}, parsed("node-capacity-excerpt-gaudi.yaml")["capacity"]);
        QCOMPARE(describeAccelerators(gaudi.accelerators), u"8 × Gaudi"_s);
        QCOMPARE(gaudi.cpus, 192);
        QCOMPARE(gaudi.memory, 1056298408 * KiB);
    }

    void readsEachKindOfProfile_data()
    {
        QTest::addColumn<QString>("facts");
        QTest::newRow("acceleratorprofile-v1-gaudi") << "accelerator|Intel Gaudi AI Accelerator|habana.ai/gaudi||0";
        QTest::newRow("acceleratorprofile-v1-h100") << "accelerator|NVIDIA H100 GPU|nvidia.com/gpu||1";
        QTest::newRow("hardwareprofile-dashboard-v1alpha1")
            << "dashboard-hardware|cypress-hardware-profile-workbenches|||1";
        QTest::newRow("hardwareprofile-infrastructure-v1-nvidia") << "hardware|nvidia-gpu|nvidia.com/gpu|1|2";
        QTest::newRow("hardwareprofile-infrastructure-v1alpha1-h100") << "hardware|NVIDIA H100 GPU|nvidia.com/gpu|4|1";
    }
    void readsEachKindOfProfile()
    {
        const Profile profile =
            readProfiles(valueOf(parseObjects(part(QString::fromUtf8(QTest::currentDataTag()) + ".yaml"_L1)))).at(0);
        QVERIFY(profile.isEnabled && profile.isForWorkbenches);
        const QStringList facts{profile.key().section(u'/', 0, 0), profile.title, profile.accelerator(),
                                profile.allowance(profile.accelerator()).value_or(Allowance()).most,
                                QString::number(profile.tolerations.size())};
        QTEST(facts.join(u'|'), "facts");
    }
};

CLOISTER_ADD_TEST(KubeSamplesTest)
#include "KubeSamplesTest.moc"
