#include "support/FileScreen.h"
#include "support/Test.h"
#include "widgets/files/PictureView.h"
#include "widgets/terminal/TerminalView.h"

#include <QLineEdit>

using namespace cloister;
using namespace cloister::test;

namespace {

void clickFirstLink(TerminalView &log)
{
    const QList<ScreenLink> links = findScreenLinks(log.screen(), 0, log.screen().size().height() - 1);
    QVERIFY(!links.isEmpty());
    QTest::mouseClick(log.viewport(), Qt::LeftButton, {}, log.cellRect(links.first().cells.first()).center());
}

} // namespace

class LiveWorkingDayTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpLogin(); }
    void cleanup() { cancelAllJobs(); }

    void aProjectIsSentRunFixedAndFetched()
    {
        writeFile("my project/train.py",
                  "import os\nos.makedirs('results', exist_ok=True)\nopen('results/loss.svg', 'w').write(plto)\n");
        writeFile("my project/run.sh",
                  "#!/bin/bash\n#SBATCH --account=alpha --time=5 --job-name=train\npython3 train.py\n");
        writeFile("my project/.gitignore", "*.ckpt\n");
        writeFile("my project/huge.ckpt", "weights");
        FileScreen screen("ada@test");
        screen.clickTab("Sync");
        screen.click("stateAction");
        screen.fill("local", "~/my project");
        screen.click("confirm");
        screen.waitFor("train.py | New");
        QVERIFY(!screen.text().contains("huge.ckpt"_L1));
        screen.click("confirm");
        screen.waitFor("Copied 3 files");
        screen.click("sendsBeforeSubmitting");

        screen.click("browseProject");
        screen.openRow("run.sh");
        screen.click("checkScript");
        screen.waitFor("would accept this job");
        writeFile("my project/plot.py",
                  "plot = '<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"4\" height=\"2\"/>'\n");
        screen.click("submitScript");
        screen.click("run");
        screen.waitFor("NameError");
        screen.waitFor("Open train.py at line 3");
        clickFirstLink(*screen.find<TerminalView>());

        waitUntil([&screen] { return screen.editor().textCursor().blockNumber() == 2; }, "the traceback's line");
        QTest::keyClicks(&screen.editor(), "from plot import plot as plto; ");
        waitUntil([] { return !shell("find ~/.local/share/cloister -path '*draft*' -type f").isEmpty(); }, "the draft");
        screen.clickTab("run.sh");
        screen.click("submitScript");
        screen.click("run");
        screen.waitFor("are not saved, so the job would not see them");
        screen.click("decline");
        screen.goTo("Files");
        screen.clickTab(u"train.py •"_s);
        screen.click("saveFile");
        screen.waitFor("Saved on the cluster, and as");
        VERIFY_CONTAINS(readText(QDir::home().filePath("my project/train.py")), "from plot import");

        asUser("ada", "echo '# newer' >>my*project/plot.py");
        screen.clickTab("run.sh");
        screen.click("submitScript");
        screen.click("run");
        screen.waitFor("plot.py | Newer on the cluster");
        screen.click("confirm");
        screen.waitFor("Completed");

        screen.clickTab("Files");
        screen.openRow("results/loss.svg");
        QCOMPARE(screen.find<PictureView>()->picture().size(), QSize(2000, 1000));
        screen.clickTab("Sync");
        screen.click("fetchResults");
        screen.waitFor("results/loss.svg | New");
        screen.click("confirm");
        screen.waitFor("Fetched at");
        VERIFY_CONTAINS(readText(QDir::home().filePath("my project/results/loss.svg")), "<svg");
    }

    void aFixIsSavedOnTheWayBackToItsJob()
    {
        asUser("bob", R"(echo 'print(1 // 0)' >fix.py
            printf '#!/bin/bash\n#SBATCH --account=alpha --time=5\npython3 fix.py\n' >fix.sh)");
        FileScreen screen;
        screen.openRow("fix.sh");
        screen.click("submitScript");
        screen.click("run");
        screen.waitFor(u"Its log ends with “ZeroDivisionError"_s);
        screen.waitFor("Open fix.py at line 1");
        clickFirstLink(*screen.find<TerminalView>());
        screen.waitFor("Back to job");
        waitUntil([&screen] { return screen.editor().toPlainText().contains("1 // 0"); }, "the program");
        QTest::keyClicks(&screen.editor(), "print('fixed', 6 * 7) # ");
        waitUntil([] { return !shell("find ~/.local/share/cloister -path '*draft*' -type f").isEmpty(); }, "the draft");
        screen.click("backToJob");
        screen.click("runAgain");
        screen.click("run");
        screen.waitFor("Save them first");
        screen.click("confirm");
        screen.waitFor("fixed 42");
    }

    void windowsLineEndsAreConvertedAndSlurmChecksTheScript()
    {
        asUser("bob", R"(printf '#!/bin/bash\r\n#SBATCH --account=alpha --partition=nowhere\r\ntrue\r\n' >job.sbatch)");
        FileScreen screen;
        screen.openRow("job.sbatch");
        screen.waitFor("Windows line ends");
        screen.click("noticeAction");
        waitUntil([] { return shell("tr -cd '\\r' </users/bob/job.sbatch | wc -c") == u"0"; }, "the conversion");
        screen.click("checkScript");
        screen.waitFor("invalid partition");
    }

    void aJobsFolderIsPickedAndItsRowHasItsActions()
    {
        asUser("bob", "mkdir -p runs/first");
        const QString id = startJob("bob", "");
        FileScreen screen;
        screen.pickForRow("runs", "Start a job here");
        auto *folder = screen.find<QLineEdit>("folder");
        QCOMPARE(folder->text(), "/users/bob/runs");
        folder->actions().constFirst()->trigger();
        screen.selectRow("first");
        screen.click("confirm");
        QCOMPARE(folder->text(), "/users/bob/runs/first");

        screen.goTo("Jobs");
        screen.pickForRow(id, "Cancel job");
        screen.click("confirm");
        waitForState(id, "CANCELLED");
    }
};

CLOISTER_ADD_TEST(LiveWorkingDayTest)
#include "LiveWorkingDayTest.moc"
