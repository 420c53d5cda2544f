#include "base/Json.h"
#include "cluster/storage/Transfer.h"
#include "support/Screen.h"
#include "widgets/parts/Table.h"

#include <QClipboard>
#include <QLabel>
#include <QTextDocumentFragment>

using namespace cloister;
using namespace cloister::test;

namespace {

const QString markup = "=1+1<b>bold</b><img src=x>";
// Clears the screen, sets the clipboard, and clears again with a C1 control.
const QString escapes = u"\x1b[2J\x1b]52;c;aGk=\a"_s + QChar(0x9b) + "2J"_L1;

void verifyDrivesNoTerminal(const Output &output)
{
    QVERIFY2(output.exit.succeeded(), qPrintable(output.standardError));
    for (const QChar character : output.standardOutput + output.standardError)
        QVERIFY2(character.category() != QChar::Other_Control || character == u'\n', qPrintable(output.standardOutput));
}

// Waits for the markup to be on screen, and checks that each label and tool tip that holds it shows it as it is.
void verifyShownAsText(Screen &screen)
{
    screen.waitFor(markup);
    for (const QWidget *widget : screen.window().findChildren<QWidget *>()) {
        if (const auto *label = qobject_cast<const QLabel *>(widget); label && label->text().contains(markup))
            QCOMPARE(label->textFormat(), Qt::PlainText);
        QVERIFY2(!widget->toolTip().contains("<b>bold"_L1), qPrintable(widget->toolTip()));
    }
}

void verifyCellsStayText(Table &table)
{
    const QAbstractItemModel &model = *table.model();
    QModelIndexList cells;
    for (int column = 0; column < model.columnCount(); ++column)
        cells << model.match(model.index(0, column), Qt::DisplayRole, markup, -1, Qt::MatchContains);
    QCOMPARE(cells.size(), 1);
    VERIFY_CONTAINS(QTextDocumentFragment::fromHtml(cells[0].data(Qt::ToolTipRole).toString()).toPlainText(), markup);
    VERIFY_CONTAINS(QString::fromUtf8(table.csv()), u'\'' + markup);
    table.selectRow(cells[0].row());
    const QString earlier = QApplication::clipboard()->text();
    table.copy();
    VERIFY_CONTAINS(QApplication::clipboard()->text(), u'\'' + markup);
    QApplication::clipboard()->setText(earlier);
}

} // namespace

// Anyone can name a job, and its name reaches everyone who looks at the queue.
class LiveHostileTextTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpLogin();
        const QString text = shellQuote(markup + escapes);
        shell("scontrol update NodeName=gpu3 State=DOWN Reason="_L1 + text);
        m_job = startJob("ada", "-o hostile.log -J "_L1 + text,
                         u"echo first line; echo %1; echo last line; sleep 600"_s.arg(text));
    }

    void cleanupTestCase() { cancelAllJobs(); }

    void theCommandLinePrintsNoEscapeCode()
    {
        const Output table = runCloister({"status", "ada@login1", "--only", "nodes,jobs"});
        verifyDrivesNoTerminal(table);
        VERIFY_CONTAINS(table.standardOutput, markup);

        const Output json = runCloister({"status", "ada@login1", "--only", "nodes,jobs", "--json"});
        verifyDrivesNoTerminal(json);
        QCOMPARE(Json::parse(json.standardOutput.toStdString()).at("jobs").at(0).at("name").get<QString>(),
                 markup + escapes);
    }

    void aJobInTheUsersOwnTerminalCannotReachTheClipboard()
    {
        const Output output = runCloister({"job", "ada@login1", "--kind", "shell", "--run"},
                                          R"(printf 'be\033]52;c;aGk=\a\033]52;c;?\afore\n'; exit)"
                                          "\n");
        VERIFY_CONTAINS(output.standardOutput, "before");
        QVERIFY(!output.standardOutput.contains("\x1b]"_L1));
    }

    void aFileNameIsNoPlaceholder()
    {
        Cluster cluster(Site(), sites());
        QCOMPARE(Transfer(cluster, {.sources = {"/from/a%2Fb", "/from/c"}, .destination = "/to"}).title(),
                 "Upload a%2Fb and 1 more to /to");
    }

    void theWindowShowsItAsText()
    {
        QApplication::clipboard()->setText("mine");
        Screen screen;
        screen.connectTo("ada@login1");
        verifyShownAsText(screen);

        screen.goTo("Nodes");
        screen.clickTab("Table");
        screen.selectRow("gpu3");
        verifyShownAsText(screen);

        screen.goTo("Jobs");
        screen.selectRow(m_job);
        verifyCellsStayText(*screen.find<Table>());

        QTest::keyClick(screen.find<Table>(), Qt::Key_Return);
        screen.waitFor(u"first line\n%1%2\nlast line"_s.arg(markup, "2J"_L1));
        verifyShownAsText(screen);
        QCOMPARE(QApplication::clipboard()->text(), "mine");
    }

private:
    QString m_job;
};

CLOISTER_ADD_TEST(LiveHostileTextTest)
#include "LiveHostileTextTest.moc"
