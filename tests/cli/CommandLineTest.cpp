#include "base/Json.h"
#include "base/ThisSystem.h"
#include "support/Test.h"

#include <QDir>
#include <QImage>
#include <QObject>

using namespace cloister;
using namespace cloister::test;

namespace {

Output cloisterWith(const QString &arguments, const QByteArray &input = {})
{
    return runCloister(splitWords(arguments), input);
}

Json jsonOf(const QString &arguments, const QByteArray &input = {})
{
    const Output output = cloisterWith(arguments, input);
    QVERIFY2(output.exit.succeeded(), qPrintable(output.standardError));
    return Json::parse(output.standardOutput.toStdString());
}

void verifyHasKeys(const Json &object, const QString &keys)
{
    for (const QString &key : splitWords(keys))
        QVERIFY2(object.contains(key.toStdString()), qPrintable(key));
}

} // namespace

// Scripts depend on all of this, so an expectation here is never removed.
class CommandLineTest : public QObject
{
    Q_OBJECT

private slots:
    void statusHasTheDocumentedFields()
    {
        const Json status = jsonOf("status demo --json");
        QVERIFY(status["site"] == "demo" && status["simulated"] == true && status["problems"].empty());
        QCOMPARE(status["nodes"].size(), 41U);
        verifyHasKeys(status["nodes"][0], "name role state available reason partitions arch cpus memory_bytes");
        verifyHasKeys(status["nodes"][0]["accelerators"][0], "kind model total allocated free");
        verifyHasKeys(status["partitions"][0], "name max_time_seconds");
        verifyHasKeys(status["jobs"][0], "id name user state nodes gpus");
        verifyHasKeys(status["storage"][0],
                      "path used_bytes soft_bytes hard_bytes used_files soft_files hard_files over");
        QVERIFY(status["storage"][0]["soft_bytes"].is_null());
    }

    void statusCanBeNarrowedOrWidened()
    {
        const Json mine = jsonOf("status demo --json --only jobs");
        QVERIFY(!mine.contains("nodes"));
        QCOMPARE_GT(jsonOf("status demo --json --only jobs,partitions --all-users")["jobs"].size(),
                    mine["jobs"].size());
    }

    void aBatchJobRunsAndItsGpusCanBeRead()
    {
        const Output submitted =
            cloisterWith("job demo --kind batch --gpus 2 --partition test --run -- python train.py --gpus 9");
        const QString id = submitted.standardOutput.trimmed().section(u'\n', -1);
        const QStringList lines =
            cloisterWith("gpus demo --samples 1 --json --job "_L1 + id).standardOutput.split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 2);
        const Json reading = Json::parse(lines[0].toStdString());
        QCOMPARE(reading["job"].get<QString>(), id);
        verifyHasKeys(reading, "time node index model utilisation_percent memory_used_bytes memory_total_bytes "
                               "temperature_celsius power_watts");
    }

    void scriptsArePrintedOfflineAndChecked()
    {
        VERIFY_CONTAINS(cloisterWith("job bede --offline --account p --time 90m").standardOutput,
                        "--time=01:30:00 --pty bash");
        VERIFY_CONTAINS(cloisterWith("env bede --offline --account p --name e --python 3.10").standardOutput,
                        "python=3.10");
        VERIFY_CONTAINS(cloisterWith("job demo --check").standardError, "would accept");
        VERIFY_CONTAINS(cloisterWith("doctor demo").standardOutput, "works  Slurm");
    }

    void aJobStartsFromAScript()
    {
        writeFile("old.sh", "\xef\xbb\xbf#!/bin/bash\r\n#SBATCH -t 30 --exclusive\r\necho hi\r\n");
        const QString script = cloisterWith("job bede --offline --from old.sh --account p --array 1-4").standardOutput;
        QCOMPARE(script, "#!/bin/bash\n#SBATCH -t 30 --exclusive\n#SBATCH --account=p\n#SBATCH --array=1-4\necho hi\n");
        VERIFY_CONTAINS(cloisterWith("job demo --array 1-4").standardError, "--array: It does not apply to this kind");
        VERIFY_CONTAINS(cloisterWith("job demo --template none").standardError, "no template");
        VERIFY_CONTAINS(cloisterWith("job demo --kind jupyter").standardOutput, " lab --no-browser");
    }

    void oneWordAfterTheDashesIsShellText()
    {
        const QStringList start{"job", "bede", "--offline", "--kind", "batch", "--"};
        VERIFY_CONTAINS(runCloister(start + QStringList{"a | b $X"}).standardOutput, "\na | b $X\n");
        VERIFY_CONTAINS(runCloister(start + QStringList{"a", "b $X"}).standardOutput, "\na 'b $X'\n");
    }

    void parsesStandardInput()
    {
        const Json parsed = jsonOf("parse slurm-nodes -",
                                   "\xef\xbb\xbfNodeName=n1\r\n\r\n   Gres=gpu:2 CPUAlloc=0\r\n   State=IDLE\r\n");
        QCOMPARE(parsed.size(), 1U);
        QVERIFY(parsed["nodes"][0]["accelerators"][0]["free"] == 2);
    }

    void failuresExitWith1AndMisuseWith2()
    {
        for (const QString &arguments :
             QStringList{"parse slurm-nodes -", "parse quota absent.txt", "job demo --time soon",
                         "job demo --option=exclusive", "gpus demo --job 1", "status ./absent.json"}) {
            const Output output = cloisterWith(arguments, "nonsense");
            QCOMPARE(output.exit.status, 1);
            QCOMPARE(output.standardOutput, "");
            VERIFY_CONTAINS(output.standardError, "cloister: ");
        }
        for (const QString &arguments : QStringList{"frobnicate", "status", "status demo --only x",
                                                    "job demo --run --offline", "env demo", "open demo --size big"})
            QCOMPARE(cloisterWith(arguments).exit.status, 2);
    }

    void helpIsTranslated()
    {
        if (isMacOs)
            QSKIP("A Mac ignores LANGUAGE");
        // What lrelease makes of one text: "Print JSON", in the context Help.
        writeFile(".local/share/cloister/translations/cloister_de.qm",
                  QByteArray::fromBase64("PLhkGMrvnJXNIRy/YKG93UIAAAAIBWGPPgAAAABpAAAAPQMAAAAaAEoAUwBPAE4A"
                                         "IABhAHUAcwBnAGUAYgBlAG4IAAAAAAYAAAAKUHJpbnQgSlNPTgcAAAAESGVscAE="));
        for (const QString &arguments : QStringList{"status --help", "complete status demo --j"}) {
            const Output output =
                runProgram("env", QStringList{"LANGUAGE=de", CLOISTER_PROGRAM} + splitWords(arguments));
            QCOMPARE(output.exit.status, 0);
            QCOMPARE(output.standardOutput.count("JSON ausgeben"_L1), 1);
        }
    }

    void anyLocaleGivesTheSameOutput()
    {
        const QStringList script{CLOISTER_PROGRAM, "job", "demo", "--offline", "--kind", "batch", "--", "echo é"};
        const Output usual = runProgram("env", script);
        VERIFY_CONTAINS(usual.standardOutput, "echo é");
        for (const QString &setting : QStringList{"LC_ALL=C", "LC_ALL=xx_YY.UTF-8", "LC_CTYPE=UTF-8"}) {
            const Output output = runProgram("env", QStringList{setting} + script);
            QCOMPARE(output.standardOutput, usual.standardOutput);
            QCOMPARE(output.standardError, usual.standardError);
        }
    }

    void withNoDisplayItPrintsTheDemo()
    {
        if (isMacOs)
            QSKIP("A Mac always has a display");
        const Output output = runProgram("env", {"-u", "QT_QPA_PLATFORM", CLOISTER_PROGRAM});
        VERIFY_CONTAINS(output.standardError, "no display");
        VERIFY_CONTAINS(output.standardOutput, "(simulated)");
        QCOMPARE(output.exit.status, 0);
    }

    void aDisplayThatIsGoneIsExplained()
    {
        if (isMacOs)
            QSKIP("A Mac always has a display");
        const Output output =
            runProgram("env", {"-u", "QT_QPA_PLATFORM", "DISPLAY=:77", CLOISTER_PROGRAM, "open", "demo"});
        VERIFY_CONTAINS(output.standardError, ":77 does not answer");
        QCOMPARE(output.exit.status, 1);
    }

    void everyPageFitsTheSmallestWindow()
    {
        const QStringList pages =
            splitWords("overview nodes jobs gpus storage environments terminal learn job-wizard env-wizard");
        QList<std::pair<QString, QString>> views{
            {"demo-ipu", "nodes"}, {"demo-ipu", "gpus"}, {"demo-ipu", "poplar-wizard"}, {"demo-openshift", "profiles"}};
        for (const QString &page : pages)
            views << std::pair(u"demo"_s, page) << std::pair(u"demo-openshift"_s, page);
        for (const auto &[site, page] : std::as_const(views)) {
            const Output output =
                cloisterWith(u"open %1 --page %2 --screenshot %2.png --size 1280x720"_s.arg(site, page));
            QVERIFY2(output.exit.succeeded(), qPrintable(output.standardError));
            QCOMPARE(QImage(QDir::home().filePath(page + ".png"_L1)).size(), QSize(1280, 720));
        }
    }
};

CLOISTER_ADD_TEST(CommandLineTest)
#include "CommandLineTest.moc"
