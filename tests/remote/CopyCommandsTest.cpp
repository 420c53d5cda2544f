#include "remote/files/Excludes.h"
#include "support/Transfers.h"

#include <QProcess>
#include <QRandomGenerator>

using namespace cloister;
using namespace cloister::test;

// `upload` and `download`, beside cp and rsync.
class CopyCommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpLogin();
        shell("ln -s "_L1 + QString(CLOISTER_PROGRAM) + " /opt/cloister"_L1);
    }

    void sourcesMeanWhatTheyMeanToCp_data()
    {
        QTest::addColumn<QString>("sources");
        for (const char *sources : {"project", "project/", "project/.", "project/src/..", "link", "link/",
                                    "'[draft]' status {}", "$'caf\\xe9'", "-- -rf", "project project/src", "."})
            QTest::newRow(sources) << sources;
    }

    void sourcesMeanWhatTheyMeanToCp()
    {
        QFETCH(const QString, sources);
        shell(R"(rm -rf /tmp/{in,by-cp,up,down}; mkdir -p /tmp/in/project/src /tmp/by-cp; cd /tmp/in; ln -s project link
            for name in project/{a,src/b} '[draft]' status {} $'caf\xe9' ./-rf; do echo "$name" >"$name"; done)");
        shell(u"cd /tmp/in; cp -r --preserve=timestamps %1 /tmp/by-cp; /opt/cloister upload ada@test %1 /tmp/up/new"_s
                  .arg(sources));
        QCOMPARE(describeTree("/tmp/up/new"), describeTree("/tmp/by-cp"));
        if (sources == u".")
            return;
        asUser("ada", "cp -a /tmp/in/. .");
        shell(u"cd /tmp; /opt/cloister download ada@test %1 down/new"_s.arg(sources));
        QCOMPARE(describeTree("/tmp/down/new"), describeTree("/tmp/by-cp"));
    }

    void aDifferentFileIsNamedAndReplacedOnlyWhenAsked()
    {
        asUser("ada", "mkdir notes; echo theirs >notes/a; echo same >notes/b");
        shell("mkdir ~/notes; cd ~/notes; echo mine >a; echo same >b; echo new >c");
        const QStringList upload{"upload", "ada@test", "notes", "~"};
        const Output trial = runCloister(upload + QStringList{"--dry-run"});
        QCOMPARE(trial.exit.status, 1);
        VERIFY_CONTAINS(trial.standardOutput, "Would copy notes/c\n");
        VERIFY_CONTAINS(cloisterPrints(upload + QStringList{"--dry-run", "--replace"}), "Would replace notes/a\n");
        QCOMPARE(asUser("ada", "cat notes/*"), "theirs\nsame");

        VERIFY_CONTAINS(cloisterRefuses(upload), "notes/a: A different file");
        QCOMPARE(asUser("ada", "cat notes/*"), "theirs\nsame\nnew");
        QCOMPARE(cloisterPrints(upload + QStringList{"--replace"}),
                 "Replaced notes/a\nCopied 1 file (5 B). 2 files are already up to date.\n");
        QCOMPARE(asUser("ada", "cat notes/*"), "mine\nsame\nnew");
    }

    void mistakesAreNamedAndChangeNothing()
    {
        shell("mkdir ~/one ~/two; echo 1 >~/one/x; echo 2 >~/two/x; install -m 600 /dev/null /tmp/secret");
        const QList<std::pair<QStringList, QString>> mistakes{
            {{"upload", "absent", "/tmp/unmade"}, "absent: There is no such file"},
            {{"download", "absent", "/tmp/unmade"}, "/users/ada/absent: There is no such file"},
            {{"download", "/tmp/secret", "/tmp/unmade"}, "secret: You don't have permission to read it"},
            {{"upload", "one/x", "two/x", "/tmp/unmade"}, "would both be copied to the same name"},
            {{"upload", "one", "ada@test:/tmp/unmade"}, "without “ada@test:” in front"},
            {{"download", "notes/*", "/tmp/unmade"}, "A * is not expanded"},
            {{"upload", "one", "/etc"}, "permission to write in /etc"},
            {{"upload", "one", "/etc/unmade"}, "/etc/unmade could not be made: Permission denied"},
            {{"upload", "one", ".bashrc"}, "/users/ada/.bashrc is not a folder"},
            {{"download", ".bashrc", "one/x"}, "one/x is not a folder"}};
        for (auto [words, cause] : mistakes) {
            words.insert(1, "ada@test");
            VERIFY_CONTAINS(cloisterRefuses(words), cause);
        }
        cloisterPrints({"upload", "ada@test", "one", "/tmp/unmade", "--dry-run"});
        QVERIFY(!QFile::exists("/tmp/unmade"));
        QCOMPARE(runCloister({"upload", "ada@test", "one"}).exit.status, 2);
        QCOMPARE(runCloister({"upload", "ada@test", "one", ""}).exit.status, 2);
    }

    void aFolderThatVanishesOrIsClosedTakesNoOtherWithIt()
    {
        asUser("ada", "mkdir -p run/scratch; touch run/scratch/x run/result run/.cloister-notes.part");
        const auto find = replaceTool("find", "[[ $* != */run/scratch\\ * ]] || rm -rf ~/run/scratch");
        const QString errors = cloisterRefuses({"download", "ada@test", "run", "/users/bob/.ssh/x", "kept"});
        VERIFY_CONTAINS(errors, "run/scratch: It was deleted or renamed");
        VERIFY_CONTAINS(errors, "you may not open the folder");
        QCOMPARE(shell("ls -A ~/kept/run"), ".cloister-notes.part\nresult");
    }

    void ctrlCStopsItAndLeavesNothingBehind()
    {
        writeFile("stopped/file", "x");
        const TransferGate gate(TransferGate::BeforeSmallFiles);
        QProcess program;
        program.start(CLOISTER_PROGRAM, {"upload", "ada@test", QDir::home().filePath("stopped"), "/tmp/stopped"});
        gate.waitForArrival();
        shell(u"kill -INT %1"_s.arg(program.processId()));
        QVERIFY(program.waitForFinished());
        QCOMPARE(program.exitCode(), 1);
        VERIFY_CONTAINS(QString::fromUtf8(program.readAllStandardError()), "Run the same command again");
        waitForNoProcesses("ada");
        QCOMPARE(shell("ls -A /tmp/stopped"), "");
    }

    void ctrlCStillNamesWhatWasReplaced()
    {
        asUser("ada", "mkdir halted; echo theirs >halted/small");
        shell("mkdir ~/halted; cd ~/halted; echo mine >small; head -c 60M /dev/urandom >large");
        const TransferGate gate(TransferGate::InsideLargeFile);
        QProcess program;
        program.start(CLOISTER_PROGRAM, {"upload", "ada@test", QDir::home().filePath("halted"), "~", "--replace"});
        gate.waitForArrival();
        shell(u"kill -INT %1"_s.arg(program.processId()));
        QVERIFY(program.waitForFinished());
        QCOMPARE(program.exitCode(), 1);
        QCOMPARE(asUser("ada", "cat halted/small"), "mine");
        VERIFY_CONTAINS(QString::fromUtf8(program.readAllStandardOutput()), "Replaced halted/small\n");
        VERIFY_CONTAINS(QString::fromUtf8(program.readAllStandardError()), "The transfer was stopped.");
    }

    void excludesAreRepeatableAndAnExcludedFolderIsNotEntered()
    {
        shell("mkdir -p /tmp/code/src; cd /tmp/code; mkdir -m 700 closed; touch a.py a.pyc src/b.pyc src/b.py '[x]'");
        cloisterPrints({"download", "ada@test", "--exclude", "*.pyc", "/tmp/code", "--exclude=closed/", "got",
                        "--exclude", "[[]x]"});
        QCOMPARE(describeTree(QDir::home().filePath("got/code")).keys(), (QByteArrayList{"a.py", "src", "src/b.py"}));
    }

    void patternsExcludeWhatTheyDoForRsync()
    {
        shell(R"(mkdir -p /tmp/tree/{a,b,ab}/{a,b.c}/b; cd /tmp/tree
            for folder in . $(find * -type d); do touch $folder/{c,a.c,'*','[a]','\c',é,-}; done)");
        const TreeFacts tree = describeTree("/tmp/tree");
        const QByteArrayList pieces{"a",    "b",     "c",    ".c",   "/",           "/", "*",  "*",   "**", "?",
                                    "/***", "[a-b]", "[!a]", "[]*]", "[[:alpha:]]", "[", "\\", "\\*", "é",  "[a-]"};
        QRandomGenerator random(15);
        QList<QByteArrayList> trials{{"+ a.c", "*.c"}, {"- c"}, {"a", "!", "b"}, {"/a/***"}, {"**/a"}, {"[a]"}};
        while (trials.size() < 250) {
            QByteArray pattern;
            for (int length = random.bounded(1, 5); length > 0; --length)
                pattern += pieces[random.bounded(int(pieces.size()))];
            trials << QByteArrayList{pattern};
        }
        for (const QByteArrayList &patterns : std::as_const(trials)) {
            QStringList words{"-rln8", "--out-format=%n", "/tmp/tree/", "/tmp/absent"};
            for (const QByteArray &pattern : patterns)
                words << "--exclude="_L1 + QString::fromUtf8(pattern);
            QSet<QByteArray> byRsync;
            for (const QByteArray &name : runProgram("rsync", words).standardOutput.toUtf8().split('\n'))
                byRsync << (name.endsWith('/') ? name.chopped(1) : name);

            const Excludes excludes(patterns);
            QSet<QByteArray> kept{""};
            for (const auto &[name, facts] : tree.asKeyValueRange()) {
                if (kept.contains(folderPart(name)) && !excludes.matches(name, facts.startsWith('d')))
                    kept << name;
                QVERIFY2(kept.contains(name) == byRsync.contains(name), patterns.join(' ') + " and " + name);
            }
        }
    }

    void theDemoNeverReplacesARealFile()
    {
        writeFile("data/real.txt", "real");
        VERIFY_CONTAINS(cloisterPrints({"upload", "demo", "data", "in"}), "Copied 1 file (4 B)");
        VERIFY_CONTAINS(cloisterPrints({"upload", "demo", "data", "in"}), "1 file is already up to date");
        writeFile("data/real.txt", "changed");
        cloisterPrints({"download", "demo", "in/data", ".", "--replace"});
        QCOMPARE(readText("data/real.txt"), "changed");
        VERIFY_CONTAINS(readText("data/real.txt.simulated.txt"), "simulated cluster");
    }
};

CLOISTER_ADD_TEST(CopyCommandsTest)
#include "CopyCommandsTest.moc"
