#include "base/Csv.h"
#include "base/Json.h"
#include "base/Lists.h"
#include "model/EditableText.h"
#include "model/Notebook.h"
#include "model/PathText.h"
#include "model/SourceLinks.h"
#include "support/Test.h"

#include <QRandomGenerator>
#include <QTextDocument>

using namespace cloister;
using namespace cloister::test;

class FileTextTest : public QObject
{
    Q_OBJECT

private slots:
    void anyPathSurvivesBeingText()
    {
        QRandomGenerator random(21);
        const QByteArrayList pieces{"a",           "/",    "\\",       "x41",          "\n", "\xff",
                                    "\xc3\xa9",    "\xc3", "\xc2\x85", "\xef\xbb\xbf", " ",  "\xf0\x9f\x98\x80",
                                    "\xed\xa0\x80"};
        for (int round = 0; round < 2000; ++round) {
            QByteArray path;
            for (int count = random.bounded(8); count > 0; --count)
                path += pieces[random.bounded(pieces.size())];
            QCOMPARE(pathBytes(pathText(path)), path);
            QVERIFY(!pathText(path).contains(u'\n'));
        }
        QCOMPARE(pathText("/\xc3\xa9t\xc3\xa9/caf\xe9\n"_ba), u"/été/caf\\xe9\\x0a"_s);
    }

    void textThatWasNotEditedKeepsItsBytes()
    {
        QRandomGenerator random(22);
        const QByteArrayList pieces{
            "a",  "\n",  "\r\n", "\r", "\xc2\xa0", "\xe2\x80\xa8", "\xe2\x80\xa9", "\xef\xb7\x90", "\xef\xbb\xbf",
            "\t", "\x0c"};
        for (int round = 0; round < 2000; ++round) {
            QByteArray bytes;
            for (int count = random.bounded(10); count > 0; --count)
                bytes += pieces[random.bounded(pieces.size())];
            const EditableText file = valueOf(EditableText::from(bytes));
            const QTextDocument document(file.text());
            QCOMPARE(file.bytesOf(document.toRawText().replace(QChar::ParagraphSeparator, u'\n')), bytes);
        }
    }

    void anEditKeepsTheOtherLinesEnds()
    {
        EditableText file = valueOf(EditableText::from("\xef\xbb\xbf"
                                                       "a\r\nb\nc\r\nd\r\n"));
        QCOMPARE(file.bytesOf("new\na\nb\nC\nd\nend"), "\xef\xbb\xbf"
                                                       "new\r\na\r\nb\nC\r\nd\r\nend");
        file.useUnixLineEnds();
        QCOMPARE(file.bytesOf(file.text()), "a\nb\nc\nd\n");
        QVERIFY(!EditableText::from("caf\xe9") && !EditableText::from("a\0b"_ba));
    }

    void tablesAreReadAsSpreadsheetsSaveThem()
    {
        const QList<QStringList> rows{{"name", "note"}, {"a,b;c", "say \"hi\"\ntwice"}, {"", "5\" disk"}};
        QCOMPARE(readCsv(decodeText(toCsv(rows))), rows);
        QCOMPARE(readCsv("\nname;note\n\n\"a,b;c\";\"say \"\"hi\"\"\ntwice\"\n\"\";5\" disk"), rows);
        QCOMPARE(readCsv("a\tb\n1,5\t2\n"), (QList<QStringList>{{"a", "b"}, {"1,5", "2"}}));
        QCOMPARE(readCsv("a,b\n1,\"cut"), (QList<QStringList>{{"a", "b"}, {"1", "cut"}}));
    }

    void logsLeadToTheUsersCode()
    {
        const QString log = "connecting to 10.1.2.3:29500 and http://hub.rs:80\n"
                            "[rank0]:   File \"/p/my work/train.py\", line 12, in <module>\n"
                            "  File \"<frozen runpy>\", line 88\n"
                            "  File \"/e/lib/python3.12/site-packages/torch/nn.py\", line 7, in f\n"
                            "src/kernel.cu:40:2: error\n./run.sh: line 3: nope\n";
        QStringList found;
        for (const SourceLink &link : findSourceLinks(log))
            found << u"%1 %2"_s.arg(link.path.section(u'/', -1)).arg(link.line);
        QCOMPARE(found, (QStringList{"train.py 12", "nn.py 7", "kernel.cu 40", "run.sh 3"}));
        QCOMPARE(valueOf(lastOwnFrame(log)).path, "/p/my work/train.py");
    }

    void theFirstErrorLeadsToItsOwnTraceback()
    {
        const QString heading = "Traceback (most recent call last):\n";
        const QString frame = "  File \"/p/a.py\", line %1, in f\n";
        QCOMPARE(valueOf(ownFrameAtStart(heading + frame.arg(3) + frame.arg(5) + "Oops\n"_L1 + frame.arg(9))).line, 5);
        QCOMPARE(valueOf(ownFrameAtStart(u"[rank0]: %1[rank1]: %1[rank0]: %2[rank1]: %3[rank0]: Oops\n"_s.arg(
                             heading, frame.arg(3), frame.arg(9))))
                     .line,
                 3);
        QVERIFY(!ownFrameAtStart("Killed\n"_L1 + heading + frame.arg(3)));
    }

    void aNotebookGivesItsCellsAndOutputs()
    {
        const Json notebook{{"cells",
                             {{{"cell_type", "markdown"}, {"source", "# Title"}},
                              {{"cell_type", "code"},
                               {"source", {"a\n", "b"}},
                               {"outputs",
                                {{{"traceback", {"\x1b[31mError", "here"}}},
                                 {{"data", {{"text/html", "<script/>"}}}},
                                 {{"data", {{"image/png", "UE5H"}, {"text/plain", "figure"}}}}}}}}}};
        const QList<NotebookPart> parts = valueOf(readNotebook(QByteArray::fromStdString(notebook.dump())));
        QCOMPARE(transformed(parts, &NotebookPart::text), (QStringList{"# Title", "a\nb", "Error\nhere", ""}));
        QCOMPARE(parts.last().picture, "PNG");
        VERIFY_CONTAINS(errorOf(readNotebook("{\"cells\": [")), "damaged");
    }
};

CLOISTER_ADD_TEST(FileTextTest)
#include "FileTextTest.moc"
