#include "support/FileScreen.h"
#include "support/Test.h"
#include "widgets/files/FileDrags.h"
#include "widgets/parts/Table.h"

#include <QClipboard>
#include <QCompleter>
#include <QLineEdit>

using namespace cloister;
using namespace cloister::test;

class LiveFilesPageTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        forgetStoredFiles();
        setUpLogin();
        shell("rm -rf /users/bob/* /opt/site/bin/find");
    }

    void foldersAreReachedByPlacesHistoryAndCompletion()
    {
        asUser("bob", "mkdir -p work/{run2,run10}; touch work/{.secret,notes.txt} work/run2/Loss.csv; ln -s "
                      "/projects/alpha linked");
        FileScreen screen;
        screen.openRow("work");
        screen.waitFor("3 items");
        QCOMPARE(screen.find<Table>()->shownKeys(), (QStringList{"run2", "run10", "notes.txt"}));
        screen.click("showHidden");
        screen.waitFor(".secret");
        screen.click("bookmark");
        screen.fill("filter", "loss");
        screen.waitFor("does not match the filter");
        QTest::keyClick(screen.find("filter"), Qt::Key_Return);
        screen.waitFor("run2/Loss.csv");

        screen.press(Qt::ALT | Qt::Key_Left);
        screen.openRow("linked");
        screen.waitFor("Project alpha: ");
        screen.click("remoteBack");
        screen.press(Qt::CTRL | Qt::Key_L);
        screen.fill("remotePath", "~/work/ru");
        const QCompleter *completer = screen.find<QLineEdit>("remotePath")->completer();
        waitUntil([completer] { return completer->completionCount() == 2; }, "completions");
        QCOMPARE(completer->currentCompletion(), "~/work/run2/");
        completer->popup()->hide();

        FileScreen later;
        later.waitFor("\nwork\n");
    }

    void filesAreChangedByMenuKeysAndDragging()
    {
        FileScreen screen;
        screen.pick("newFile", "New folder");
        screen.answer("-my runs");
        screen.selectRow("-my runs");
        screen.press(Qt::CTRL | Qt::Key_N);
        screen.answer("a.txt");
        screen.selectRow("a.txt");
        screen.press(Qt::Key_F2);
        screen.answer(R"(caf\xe9\x0a)");
        screen.pickForRow(R"(caf\xe9\x0a)", "Permissions");
        screen.choose("audience", "g=rX,o=");
        screen.waitFor("chgrp -R alpha");
        screen.click("confirm");
        screen.waitFor("rw-r-----");

        screen.drop(*dragDataOf({R"(/users/bob/caf\xe9\x0a)"}), "-my runs");
        screen.click("moveThere");
        screen.waitFor("Moved caf");
        QCOMPARE(shell(R"(stat -c %G /users/bob/-my\ runs/$'caf\xe9\n')"), "alpha");
        screen.selectRow("-my runs");
        screen.press(Qt::CTRL | Qt::Key_C);
        screen.press(Qt::CTRL | Qt::Key_V);
        screen.pickForRow("-my runs-copy", "Copy the path");
        QCOMPARE(QApplication::clipboard()->text(), "/users/bob/-my runs-copy");

        screen.press(Qt::Key_Delete);
        screen.waitFor("This removes 1 file and 1 folder");
        screen.waitFor("no trash folder");
        screen.click("confirm");
        screen.waitFor("Deleted -my runs-copy.");
        QCOMPARE(shell("ls /users/bob"), "-my runs");

        screen.pickForRow("-my runs", "Open a terminal here");
        screen.waitFor("bob@login1:~/-my runs$");
    }

    void aFileSystemThatHangsBlocksOnlyItsOwnFolder()
    {
        asUser("bob", "mkdir stuck fine; touch fine/here; ln -s stuck link");
        writeFile("/opt/site/bin/find",
                  "#!/bin/sh\ncase $(pwd -P) in */stuck) exec sleep 600;; esac\nexec /usr/bin/find \"$@\"\n");
        FileScreen screen;
        screen.openRow("stuck");
        waitUntil([] { return runProgram("pgrep", {"-xf", "sleep 600"}).exit.succeeded(); }, "it to hang");
        screen.click("remoteUp");
        screen.openRow("fine");
        screen.waitFor("here | 0 B");
        waitUntil([] { return !runProgram("pgrep", {"-xf", "sleep 600"}).exit.succeeded(); }, "it to be stopped");
    }

    void aLargeFolderIsListedWhole()
    {
        asUser("bob", "mkdir many; cd many; seq 20000 | xargs touch");
        FileScreen screen;
        screen.openRow("many");
        const auto *table = screen.find<Table>();
        waitUntil([table] { return table->shownKeys().size() == 20'000; }, "every row");
        QCOMPARE(table->shownKeys().last(), "20000");
    }

    void replacingNamesEveryFileAndSparesOneThatChangedSince()
    {
        asUser("bob",
               "mkdir work; for name in a b c; do echo theirs >work/$name; done; touch -d 2020-01-01 work/{a,b}");
        shell("mkdir ~/work; for name in a b c new; do echo mine >~/work/$name; done; touch -d 2021-01-01 ~/work/*");
        FileScreen screen;
        screen.dropLocalFile(writeFile("dropped.txt", "hello"));
        screen.waitFor("dropped.txt | 5 B");
        screen.dropLocalFile(QDir::home().filePath("work"));
        screen.waitFor("Copied 1 file (5 B). 3 items were not copied.");
        screen.click("reviewTransfer");
        screen.waitFor("work/c | A newer file");
        screen.waitFor("work/a | A different file");
        screen.waitFor("work/b | A different file");

        asUser("bob", "echo result >work/b");
        screen.click("replaceFiles");
        screen.waitFor("1 item was not copied.");
        QCOMPARE(shell("cd /users/bob/work; cat a b c new"), "mine\nresult\nmine\nmine");
    }

    void aNameThatIsNotTextIsDownloaded()
    {
        asUser("bob", R"(echo theirs >$'caf\xe9\n')");
        FileScreen screen;
        screen.click("showLocalFiles");
        screen.pickForRow(R"(caf\xe9\x0a)", "Download");
        screen.waitFor("Copied 1 file");
        QCOMPARE(shell(R"(cat ~/$'caf\xe9\n')"), "theirs");
    }
};

CLOISTER_ADD_TEST(LiveFilesPageTest)
#include "LiveFilesPageTest.moc"
