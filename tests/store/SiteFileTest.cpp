#include "store/SiteFile.h"
#include "store/SiteCatalogue.h"
#include "support/Test.h"

#include <QObject>
#include <QStringConverter>
#include <QStringEncoder>

using namespace cloister;
using namespace cloister::store;
using namespace cloister::test;

namespace {

QString problemWith(const QByteArray &fields)
{
    return errorOf(parseSiteFile(R"({"format_version": 1, "host": "h",)"
                                 "\n" + fields
                                     + '}',
                                 "my.json"));
}

} // namespace

class SiteFileTest : public QObject
{
    Q_OBJECT

private slots:
    void readsHoweverItWasSaved()
    {
        const QString text =
            u"\n// Ours\r\n{\"format_version\": 1,\r\n\r\n\"name\": \"Zürich\", \"access\": \"LOCAL\"}\r\n"_s;
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const Site site =
                valueOf(parseSiteFile(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text), "z.json"));
            QCOMPARE(site.name, u"Zürich"_s);
            QCOMPARE(site.access, Site::Access::Local);
        }
    }

    void namesWhatIsWrong()
    {
        VERIFY_CONTAINS(problemWith(R"("name": "x",)"), "line 2: there is a comma before the closing bracket");
        VERIFY_CONTAINS(problemWith(u"“name”: 1"_s.toUtf8()), "curly quote");
        VERIFY_CONTAINS(problemWith(R"("host": "other")"), "has \"host\" twice");
        VERIFY_CONTAINS(problemWith(R"("nodes": [{"names": "a", "accelerators": [{"count": null}]}])"), "count");
        VERIFY_CONTAINS(problemWith(R"("storge": [])"), "\"storge\" is not a known field");
        VERIFY_CONTAINS(problemWith(R"("nodes": [{"names": "a", "cpus": "4"}])"),
                        "\"nodes[0].cpus\" must be a whole number");
        VERIFY_CONTAINS(problemWith(R"("nodes": [{"names": "n[1-999999999]"}])"), "at most 200000 hosts");
        VERIFY_CONTAINS(problemWith(R"("storage": [{"path": "/x/{users}"}])"), "storage[0].path");
        VERIFY_CONTAINS(problemWith("\"name\": " + QByteArray(100'000, '[')), "nested more than");
        VERIFY_CONTAINS(errorOf(parseSiteFile(R"({"format_version": 99})", "my.json")), "newer Cloister");
        VERIFY_CONTAINS(errorOf(readSiteFile("/dev/zero")), "larger than the limit");
    }

    void aSiteFileCannotMakePollingHarsher()
    {
        QCOMPARE(
            valueOf(parseSiteFile(R"({"format_version": 1, "host": "h", "poll_interval": "1s"})", "s")).pollInterval,
            60s);
    }

    void resolvesWhatPeopleType()
    {
        const SiteCatalogue catalogue = SiteCatalogue::load();
        QVERIFY(catalogue.problems().isEmpty());
        QCOMPARE(valueOf(catalogue.resolve("ada@bede")).destination, "ada@bede.dur.ac.uk");
        QCOMPARE(valueOf(catalogue.resolve(" ssh ada@login2.bede.dur.ac.uk ")).name, "Bede");
        QCOMPARE(valueOf(catalogue.resolve("ada@host.example:2222")).destination, "ssh://ada@host.example:2222");
        QVERIFY(!valueOf(catalogue.resolve("bede-2020")).listed);
        QCOMPARE(valueOf(catalogue.match("login1", "BEDE")).id, "bede");
        for (const QString &bad : QStringList{"-oProxyCommand=x", "a b", "", "$(x)"})
            VERIFY_CONTAINS(errorOf(catalogue.resolve(bad)), "is not a site");
    }

    void oneBrokenSiteFileSpoilsNoOther()
    {
        writeFile(".config/cloister/sites/broken.json", "{");
        const SiteCatalogue catalogue = SiteCatalogue::load();
        VERIFY_CONTAINS(errorOf(catalogue.resolve("broken")), "broken.json");
        QVERIFY(catalogue.resolve("demo"));
    }
};

CLOISTER_ADD_TEST(SiteFileTest)
#include "SiteFileTest.moc"
