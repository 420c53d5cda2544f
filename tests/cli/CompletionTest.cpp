#include "support/Test.h"

#include <QDir>
#include <QObject>

using namespace cloister;
using namespace cloister::test;

namespace {

const QString installedFiles = QStringLiteral(CLOISTER_SOURCES "/packaging/share/");

QStringList candidatesFor(const QString &line)
{
    QStringList words;
    const Output output = runCloister(QStringList{"complete"} + line.split(u' '));
    for (const QString &candidate : output.standardOutput.split(u'\n', Qt::SkipEmptyParts))
        words << candidate.section(u'\t', 0, 0);
    return words;
}

} // namespace

class CompletionTest : public QObject
{
    Q_OBJECT

private slots:
    void offersWhatFits_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("offered");
        QTest::newRow("a command") << "st" << "status";
        QTest::newRow("its own option") << "--v" << "--version";
        QTest::newRow("a site") << "status demo-" << "demo-ipu demo-openshift";
        QTest::newRow("a site after options") << "status --json --only jobs lo" << "local";
        QTest::newRow("an option") << "status demo --j" << "--json";
        QTest::newRow("a value") << "job demo --kind " << "batch jupyter shell";
        QTest::newRow("a page") << "open demo --page no" << "nodes";
        QTest::newRow("a kind") << "parse lfs" << "lfs-quota";
        QTest::newRow("a file") << "parse site " << "";
        QTest::newRow("free text") << "job demo --name " << "";
        QTest::newRow("the job's command") << "job demo -- python --" << "";
        QTest::newRow("no such command") << "nonsense " << "";
    }

    void offersWhatFits()
    {
        QFETCH(const QString, line);
        QFETCH(const QString, offered);
        QCOMPARE(candidatesFor(line).join(u' '), offered);
    }

    void aSiteWhoseNameIsShellTextIsNotOffered()
    {
        writeFile(".config/cloister/sites/x$(id).json", R"({"format_version": 1, "host": "a"})");
        writeFile(".config/cloister/sites/xena.json", R"({"format_version": 1, "host": "a"})");
        QCOMPARE(candidatesFor("status x"), QStringList{"xena"});
    }

    void bashCompletes()
    {
        QCOMPARE(
            shell(
                u". %1; COMP_WORDS=(cloister job demo --kind j) COMP_CWORD=4; _cloister %2; echo ${COMPREPLY[*]}"_s.arg(
                    shellQuote(installedFiles + "completion.bash"_L1), shellQuote(CLOISTER_PROGRAM))),
            "jupyter");
    }

    void zshCompletes()
    {
        writeFile("functions/_cloister", readText(installedFiles + "completion.zsh"_L1).toUtf8());
        writeFile(".zshrc", "fpath=(~/functions $fpath); autoload compinit; compinit -u; bindkey -e\n");
        // Completes a line, then puts echo in front of it.
        const QString keys =
            R"(zmodload zsh/zpty; zpty z zsh -i; zpty -w z "$1"$' job demo-i\t--kind j\t\C-aecho got$((1+1)) '
                                zpty -r z seen $'*got2*\n'; print -r -- "${seen##*got2}")";
        writeFile("bin/cloister", "#!/bin/sh\nexec " + shellQuote(CLOISTER_PROGRAM).toUtf8() + " \"$@\"\n");
        shell("chmod +x ~/bin/cloister");
        VERIFY_CONTAINS(runProgram("zsh", {"-f", "-c", keys, "zsh", "~/bin/cloister"}).standardOutput,
                        "job demo-ipu --kind jupyter");
    }

    void theManPageHasEveryCommand()
    {
        const QString page = readText(installedFiles + "cloister.1.in"_L1);
        const QStringList commands = candidatesFor({});
        QVERIFY(commands.contains("status"));
        for (const QString &command : commands)
            VERIFY_CONTAINS(page, u".TP\n.B %1\n"_s.arg(command));
    }
};

CLOISTER_ADD_TEST(CompletionTest)
#include "CompletionTest.moc"
