#include "base/Csv.h"
#include "base/JsonWriter.h"
#include "base/PlainStream.h"
#include "model/Files.h"
#include "model/HostList.h"
#include "model/Job.h"
#include "model/Login.h"
#include "model/Site.h"
#include "support/Test.h"

#include <QFile>
#include <QObject>
#include <QRandomGenerator>

using namespace cloister;
using namespace cloister::test;

class ValuesTest : public QObject
{
    Q_OBJECT

private slots:
    void theJsonWriterPrintsWhatADocumentWould()
    {
        const QStringList texts = awkwardTexts(3000) << QString(100'000, u'x') << u"\x01\b\f\x7f é 😀"_s << QString();
        const QDateTime time = QDateTime::fromSecsSinceEpoch(1'736'506'809, QTimeZone::fromSecondsAheadOfUtc(3600));
        const Json nested{{"list", {1, 0.5, nullptr, "a"}}, {"empty", Json::object()}, {"none", Json::array()}};
        QByteArray written;
        JsonWriter writer([&written](QByteArrayView piece) { written += piece; });
        writer.beginObject();
        writer.field("texts", texts);
        writer.field("times", QList{time, QDateTime()});
        writer.field("numbers", QList<std::optional<qint64>>{std::numeric_limits<qint64>::min(), std::nullopt});
        writer.field("nested", nested);
        writer.fieldOrNull("control", u"\u009b");
        writer.endObject();

        const Json expected{{"texts", texts},
                            {"times", {time, nullptr}},
                            {"numbers", {std::numeric_limits<qint64>::min(), nullptr}},
                            {"nested", nested},
                            {"control", u"\u009b"_s}};
        QCOMPARE(written, QByteArray::fromStdString(expected.dump(2)).replace("\xc2\x9b", "\\u009b"));
    }

    void readsTypedTimes()
    {
        const QMap<QString, Seconds> times{
            {"90m", 90min}, {"2h", 2h},       {"1h30", 90min}, {"1d", 24h},  {"1d 12h", 36h},      {"1.5 Hours", 90min},
            {"20", 20min},  {"20:00", 20min}, {"1:0:0", 1h},   {"2-0", 48h}, {"1-02:30", 1590min}, {" 45s ", 45s}};
        for (const auto &[typed, length] : times.asKeyValueRange())
            QCOMPARE(parseTypedDuration(typed), length);
        for (const char *bad : {"", "soon", "-5", "1e9", "2 weeks", "1:2:3:4", "2h x", "nan", "1-"})
            QVERIFY2(!parseTypedDuration(QString::fromLatin1(bad)), bad);
    }

    void slurmDurationsRoundTrip()
    {
        QRandomGenerator random(1);
        for (int i = 0; i < 2000; ++i) {
            const Seconds length(random.bounded(400 * 86400));
            QCOMPARE(parseWallTime(formatWallTime(length)), length);
        }
    }

    void readsAndWritesSizes()
    {
        QCOMPARE(parseSize(u"62.50G", MiB), 64000 * MiB);
        QCOMPARE(parseSize(u"512", MiB), 512 * MiB);
        QCOMPARE(parseSize(u"20 gb", MiB), 20 * GiB);
        QCOMPARE(parseSize(u"853k", 1, 1000), 853'000);
        QVERIFY(!parseSize(u"99999999999999999999G", 1));
        QCOMPARE(formatSize(19'084'083 * KiB), "18.2 GB");
        QCOMPARE(formatSize(1023 * MiB), "0.999 GB");
    }

    void expandsHostLists()
    {
        QCOMPARE(expandHostList(u"gpu[09-10,7],vis1"), QStringList({"gpu09", "gpu10", "gpu7", "vis1"}));
        QCOMPARE(expandHostList(u"r[1-2]n[1-2]"), QStringList({"r1n1", "r1n2", "r2n1", "r2n2"}));
        for (const char16_t *bad : {u"gpu[1-", u"gpu]1[", u"gpu[3-1]", u"n[0-2000000000]", u"a[1-999]b[1-999]"})
            QVERIFY(!expandHostList(bad));
    }

    void quotedTextReachesTheProgramUnchanged()
    {
        const QStringList texts = awkwardTexts(300) << QString();
        const Command command{.program = "printf", .arguments = QStringList{"%s\\0"} + texts};
        const QString output = runProgram("bash", {"-c", command.shellLine()}).standardOutput;
        QCOMPARE(output.chopped(1).split(QChar::Null), texts);
        QVERIFY(!QFile::exists("/tmp/ran"));
    }

    void aValueIsNeverReadAsAPlaceholder()
    {
        QCOMPARE(fillPlaceholders("/{user}/{project}/{other}", {{"user", "{project}"}, {"project", "p"}}),
                 "/{project}/p/{other}");
    }

    void textCannotDriveATerminal() { QCOMPARE(withoutControls("a\x1b[2Jb\x1b]0;title\ac\td\n"), "abc\td\n"); }

    void aFileThatEndsInPartOfACharacterIsRefused()
    {
        VERIFY_CONTAINS(errorOf(decodeFile("true\nrm -r caf\xe9", "job.sh")), "job.sh, line 2");
        QCOMPARE(valueOf(decodeFile("\xef\xbb\xbfrm -r caf\xc3\xa9", "job.sh")), u"rm -r café");
        QCOMPARE(valueOf(decodeFile(QByteArray("\xff\xfe\xe9\0", 4), "job.sh")), u"é");
    }

    void aLogReadsAlikeWhereverItIsCut()
    {
        const QByteArray log = "━━ 9 kB\r\x1b[1;32mdone\x1b[0m\r\n\x1b]0;title\x1b\\\x1b]0;again\a🐍\r\r\nend";
        for (qsizetype first = 0; first <= log.size(); ++first) {
            for (qsizetype second = first; second <= log.size(); ++second) {
                PlainStream stream;
                QString text;
                for (const QByteArray &piece : {log.first(first), log.first(second).sliced(first), log.sliced(second)})
                    text += stream.add(piece);
                QCOMPARE(text, u"━━ 9 kB\ndone\n🐍\n\nend"_s);
            }
        }
    }

    void aNameMayStartWithAColon()
    {
        QCOMPARE(pathFrom("/data", ":run"), "/data/:run");
        QCOMPARE(pathFrom("/", "run"), "/run");
        QCOMPARE(pathFrom("/data", "/run"), "/run");
        QCOMPARE(pathFrom("/data", ""), "/data");
        QCOMPARE(Identity{.home = "/users/ada"}.resolve("~/:run"), "/users/ada/:run");
    }

    void aCellIsNeverAFormula()
    {
        QCOMPARE(toCsv({{"=1+1", "a,\"b\"\n", u"é"_s}}), "\xef\xbb\xbf'=1+1,\"a,\"\"b\"\"\n\",\xc3\xa9\r\n");
        for (const QString &formula : QStringList{"+1", "-1+1", "@A1", "  =1", "\t=1", "\r=1", "\n=1"})
            VERIFY_CONTAINS(QString::fromUtf8(toCsv({{formula}})), u'\'' + formula);
        // Where a semicolon parts cells, what follows one could start a formula.
        QVERIFY(toCsv({{"a;=1"}}).endsWith("\"a;=1\"\r\n"));
    }

    void sortsNumbersInNamesByValue()
    {
        QStringList names{"gpu10", "GPU2", "gpu001", "a"};
        std::ranges::sort(names, naturalLess);
        QCOMPARE(names, QStringList({"a", "gpu001", "GPU2", "gpu10"}));
    }
};

CLOISTER_ADD_TEST(ValuesTest)
#include "ValuesTest.moc"
