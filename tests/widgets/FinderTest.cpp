#include "support/Screen.h"
#include "support/Test.h"
#include "widgets/window/Dashboard.h"

#include <QLineEdit>
#include <QTreeWidget>

using namespace cloister;
using namespace cloister::test;

class FinderTest : public QObject
{
    Q_OBJECT

private slots:
    void itGoesToWhatWasTyped_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("page");
        QTest::addColumn<QString>("shown");
        QTest::newRow("a page") << "stor" << "storage" << "What is using it?";
        QTest::newRow("a page's topic") << "quota" << "storage" << "What is using it?";
        QTest::newRow("an action's topic") << "batch job sweep" << "job-wizard" << "Partition";
        QTest::newRow("an action") << "new env" << "env-wizard" << "Recipe";
        QTest::newRow("an app") << "vscode" << "app-wizard" << "Start VS Code";
        QTest::newRow("a node") << "GPU003" << "nodes" << "Architecture";
        QTest::newRow("a place") << "home" << "files" << "train.py";
        QTest::newRow("a path") << "~/" << "files" << "train.py";
        QTest::newRow("a job") << "job running" << "job" << "Cancel job";
        QTest::newRow("a job that has ended") << "job completed" << "job" << "Finished without an error";
        QTest::newRow("an unknown job") << "987654" << "job" << "987654";
    }

    void itGoesToWhatWasTyped()
    {
        QFETCH(QString, typed);
        QFETCH(QString, page);
        QFETCH(QString, shown);
        Screen screen;
        screen.connectTo("demo");
        screen.waitFor("% busy");
        screen.press(Qt::CTRL | Qt::Key_K);
        screen.fill("findAnything", typed);
        waitUntil([&screen] { return screen.find<QTreeWidget>()->topLevelItemCount() > 0; }, "a match");
        QTest::keyClick(screen.find("findAnything"), Qt::Key_Return);
        waitUntil([&] { return screen.window().dashboard()->currentPage()->objectName() == page; }, page);
        screen.waitFor(shown);
    }

    void theArrowKeysChooseAndNothingMatchingIsSaid()
    {
        Screen screen;
        screen.press(Qt::CTRL | Qt::Key_K);
        QTest::keyClick(screen.find("findAnything"), Qt::Key_Down);
        QCOMPARE(screen.find<QTreeWidget>()->currentIndex().row(), 1);
        screen.fill("findAnything", "fails");
        VERIFY_CONTAINS(screen.find<QTreeWidget>()->currentItem()->text(0), "Turn off: Tell me when a job");
        screen.fill("findAnything", "zzzz");
        screen.waitFor("Nothing matches");
    }
};

CLOISTER_ADD_TEST(FinderTest)
#include "FinderTest.moc"
