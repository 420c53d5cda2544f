#include "store/Settings.h"
#include "store/SiteFile.h"
#include "support/Clusters.h"

using namespace cloister;
using namespace cloister::store;
using namespace cloister::test;

namespace {

const QString settingsFile = ".config/cloister/settings.json";

QByteArray released(const QString &name)
{
    return readText(CLOISTER_SOURCES "/tests/store/formats/"_L1 + name).toUtf8();
}

} // namespace

// The files in formats/ are as released versions wrote them. They are never edited, and must always open whole.
class StoredFormatsTest : public QObject
{
    Q_OBJECT

private slots:
    void site1()
    {
        const Site site = valueOf(parseSiteFile(released("site-1.json"), "example.json"));
        QCOMPARE(site.destination, "login.example.org");
        QVERIFY(site.matches("a.example.org") && site.matches("x", "example"));
        QCOMPARE(site.pollInterval, 2min);
        QCOMPARE(site.nodes.value(1).address, "vis2.example.org");
        QCOMPARE(describeAccelerators(site.nodes.value(1).accelerators), u"2 × T4"_s);
        QCOMPARE(site.partition("arm").batchCommand, "armbatch");
        QCOMPARE(site.partition("arm").maxTime, 48h);
        QCOMPARE(site.storage.value(0).scope, Quota::Scope::Project);
        QCOMPARE(site.conda.modules["aarch64"], QStringList{"cuda"});
    }

    void settings1()
    {
        writeFile(settingsFile, released("settings-1.json"));
        QVERIFY(Sites::remember("local"));
        QCOMPARE(Sites::recent(), QStringList({"local", "ada@bede"}));
    }

    void demo1()
    {
        writeFile(".local/share/cloister/demo.json", released("demo-1.json"));
        const auto cluster = open("demo");
        QCOMPARE(findBy(fetch(cluster->myJobs()), &Job::name, "kept").nodes, QStringList{"gpu003"});
        QCOMPARE(fetch(cluster->environments()).value(0).name(), "kept");
    }

    void settingsThatCannotBeReadAreNeverOverwritten()
    {
        for (const QByteArray &bytes : QByteArrayList{R"({"format_version": 99, "treasure": 1})", "{oops"}) {
            writeFile(settingsFile, bytes);
            VERIFY_CONTAINS(errorOf(Sites::remember("local")), "settings.json");
            QCOMPARE(readText(settingsFile).toUtf8(), bytes);
        }
    }
};

CLOISTER_TEST_MAIN(StoredFormatsTest)
#include "StoredFormatsTest.moc"
