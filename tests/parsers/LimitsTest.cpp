#include "base/Yaml.h"
#include "cluster/Cluster.h"
#include "model/HostList.h"
#include "schedulers/slurm/Gres.h"
#include "schedulers/slurm/JobValues.h"
#include "schedulers/slurm/Nodes.h"
#include "store/JsonFile.h"
#include "support/Clusters.h"
#include "support/Test.h"
#include "tools/apps/RelayReports.h"
#include "tools/software/Conda.h"

using namespace cloister;
using namespace cloister::test;

namespace {

Result<Json> parseStored(const QString &value)
{
    return store::parseJsonFile(uR"({"format_version": 1, "x": %1})"_s.arg(value).toUtf8(), "my.json", 1);
}

QString nestedLists(int depth)
{
    return QString(depth, u'[') + QString(depth, u']');
}

} // namespace

// The limits of docs/security.md. Inputs are so far past them that, unchecked, they would crash or never end.
class LimitsTest : public QObject
{
    Q_OBJECT

private slots:
    void aHostListIsCountedBeforeItIsExpanded()
    {
        QCOMPARE(valueOf(expandHostList(u"n[1-200000]")).size(), hostListLimit);
        for (const QString &list :
             QStringList{"n[0-200000]", "n[1-200000],m", "n[0-2147483647]", "n[0-99999999999]",
                         "a[0-65535]b[0-65535]c[0-65535]d[0-65535]", u"n[1-200000]"_s + u"[0]"_s.repeated(200),
                         QString(255, u'n') + "[1]"_L1})
            QVERIFY2(!expandHostList(list), qPrintable(list));
        for (int round = 0; round < 20'000; ++round)
            QVERIFY(!expandHostList(u"n[1-200000],m[0-999999999]"));
    }

    void theHostListsOfOneAnswerShareALimit()
    {
        slurm::NodeLists lists;
        qsizetype names = 0;
        for (int job = 0; job < 10'000; ++job)
            names += lists.expand(u"n[1-200000]").size();
        QCOMPARE(names, slurm::NodeLists::mostNames);
    }

    void resourcesAreBounded()
    {
        QCOMPARE(slurm::parseGres(u"gpu:4(IDX:0-4095)").value(0).indices().size(), indexListLimit);
        QVERIFY(slurm::parseGres(u"gpu:4(IDX:0-999999999)").value(0).indices().isEmpty());
        QCOMPARE(slurm::parseTres(u"gres/gpu:a=1,"_s.repeated(100'000)).gres.size(), 200);
        QString nodes;
        for (int node = 0; node < 300; ++node)
            nodes += u"NodeName=n%1 Gres=gpu:10000000 State=IDLE\n"_s.arg(node);
        VERIFY_CONTAINS(errorOf(slurm::parseNodes(nodes)), "more than 1000000000");
    }

    void aToolsJsonMayNotNestWithoutEnd()
    {
        QVERIFY(parseDocuments(nestedLists(100), "oc"));
        VERIFY_CONTAINS(errorOf(parseDocuments(nestedLists(101), "oc")), "too deeply nested");
        const QString deep = uR"({"actions": %1, "success": true, "a": 1, "b": 2})"_s.arg(nestedLists(500'000));
        VERIFY_CONTAINS(errorOf(conda::parseSolution(deep)), "does not understand the output of conda");
        VERIFY_CONTAINS(errorOf(apps::parseAppRecords(deep.toUtf8())), "could not be read");
        const QString file = writeFile("deep.json", uR"({"card0": %1})"_s.arg(nestedLists(500'000)).toUtf8());
        for (const QString &kind : QStringList{"amd-smi", "gc-inventory", "kube-pods", "site"})
            QCOMPARE(runCloister({"parse", kind, file}).exit.status, 1);
    }

    void aStoredFileIsBoundedInDepthAndWidth()
    {
        QVERIFY(parseStored(nestedLists(32)));
        VERIFY_CONTAINS(errorOf(parseStored(nestedLists(33))), "nested more than 32 deep");
        QStringList fields;
        for (int field = 0; field <= 10'000; ++field)
            fields << uR"("%1":0)"_s.arg(field);
        VERIFY_CONTAINS(errorOf(parseStored(u"{%1}"_s.arg(fields.join(u',')))), "more than 10000 fields");
        QCOMPARE(valueOf(parseStored(u"[%1 0]"_s.arg(u"{},"_s.repeated(50'000)))).at("x").size(), 50'001U);
    }

    void savedOutputThatIsTooLargeIsNotRead()
    {
        shell("truncate -s 1T huge.txt");
        VERIFY_CONTAINS(runCloister({"parse", "squeue", "huge.txt"}).standardError, "larger than the limit of 256 MB");
    }

    void aCommandThatPrintsWithoutEndIsStopped()
    {
        const auto cluster = open("local");
        const Output output = runOn(*cluster, {.program = "yes", .arguments = {QString(999, u'y')}, .timeLimit = 0s});
        VERIFY_CONTAINS(output.exit.text(), "printed more than 256 MB");
    }
};

CLOISTER_ADD_TEST(LimitsTest)
#include "LimitsTest.moc"
