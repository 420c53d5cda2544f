#include "support/FileScreen.h"
#include "support/Test.h"

using namespace cloister;
using namespace cloister::test;

class DemoFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void itsFilesCanBeEditedRenamedAndDeleted()
    {
        FileScreen screen("demo");
        screen.waitFor("Home: ");
        screen.openRow("train.sh");
        screen.waitFor("#SBATCH");
        screen.editor().goToLine(1000);
        QTest::keyClicks(&screen.editor(), "echo edited");
        screen.click("saveFile");
        screen.waitForNo(u"train.sh •"_s);

        screen.clickTab("Browse");
        screen.pickForRow("train.sh", "Rename");
        screen.answer("mine.sh");
        screen.openRow("mine.sh");
        screen.waitFor("echo edited");
        screen.clickTab("Browse");
        screen.pickForRow("mine.sh", "Delete");
        screen.click("confirm");
        screen.waitForNo("mine.sh |");
    }

    void aJobIsWarnedOffAFullHomeAndThePickerLeadsElsewhere()
    {
        runCloister({"demo", "demo", "--scenario", "full-home"});
        FileScreen screen("demo");
        screen.waitFor("The limit is reached");
        screen.goTo("Overview");
        screen.click("startJob");
        screen.fill("folder", "~/runs");
        screen.waitFor("This folder is in Home. The limit is reached");

        screen.find("folder")->findChild<QAction *>("browseCluster")->trigger();
        screen.pick("pickerPlaces", "Scratch");
        screen.click("confirm");
        screen.waitForNo("This folder is in Home. The limit is reached");
    }
};

CLOISTER_ADD_TEST(DemoFilesTest)
#include "DemoFilesTest.moc"
