#include "store/JobForms.h"
#include "store/JobRecords.h"
#include "store/JsonFile.h"
#include "store/Settings.h"
#include "store/StorageTrends.h"
#include "store/TourProgressFile.h"
#include "store/TrustFile.h"
#include "store/WindowFile.h"
#include "support/Test.h"

#include <QDir>
#include <QScopeGuard>

#include <future>

using namespace cloister;
using namespace cloister::store;
using namespace cloister::test;

namespace {

// Each saves something that holds the text.
using Saver = std::function<Result<void>(const QString &)>;

QMap<QString, Saver> saversByFile()
{
    return {
        {".config/cloister/settings.json",
         [](const QString &text) { return Settings::update([&](Settings &all) { all.recentSites << text; }); }},
        {".config/cloister/job-forms.json",
         [](const QString &text) { return JobForms::update([&](JobForms &all) { all.templates.insert(text, {}); }); }},
        {".config/cloister/trusted.json", addTrusted},
        {".config/cloister/window.json",
         [](const QString &text) {
             return updateWindowLayout([&](WindowLayout &all) { all.setTable({.name = text}); });
         }},
        {".local/share/cloister/progress/lessons.json",
         [](const QString &text) { return saveTourProgress("lessons", text, {}); }},
        {".local/share/cloister/storage/site.json",
         [](const QString &text) {
             return StorageTrends::update("site", [&](StorageTrends &all) { all.add(text, {1, 1}); })
                 .map([](const StorageTrends &) {});
         }},
        {".local/share/cloister/jobs/site/70.form.json",
         [](const QString &text) { return JobRecords("site").saveForm("70", JobForm().with({{"name", text}})); }},
        {".local/share/cloister/jobs/site/70.gpus.json",
         [](const QString &text) { return JobRecords("site").saveReadings("70", {{Sample{.node = text}}}); }}};
}

QStringList filesBeside(const QString &file)
{
    return QFileInfo(QDir::home(), file).dir().entryList(QDir::Files | QDir::Hidden);
}

} // namespace

// Every test runs for every file that Cloister keeps about real sites.
class StoredFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("file");
        for (const QString &file : saversByFile().keys())
            QTest::newRow(qPrintable(QFileInfo(file).fileName())) << file;
    }

    void init()
    {
        QFETCH_GLOBAL(const QString, file);
        m_file = file;
        m_save = saversByFile()[file];
        shell("rm -rf ~/.config ~/.local");
    }

    void isPrivateAndHasAVersion()
    {
        QCOMPARE(errorText(m_save("first")), "");
        QCOMPARE(shell("find ~/.[cl]* -perm /077"), "");
        QVERIFY(parseJsonFile(readText(m_file).toUtf8(), m_file, 4));

        shell("chmod 666 "_L1 + m_file);
        QCOMPARE(errorText(m_save("second")), "");
        QCOMPARE(shell("stat -c %a "_L1 + m_file), "600");
    }

    void isReplacedAndNeverWrittenInPlace()
    {
        QCOMPARE(errorText(m_save("first")), "");
        const QString before = readText(m_file);
        QFile reader(QDir::home().filePath(m_file));
        QVERIFY(reader.open(QIODevice::ReadOnly));
        QCOMPARE(errorText(m_save("second")), "");
        QCOMPARE(reader.readAll(), before.toUtf8());
        VERIFY_CONTAINS(readText(m_file), "second");
        QCOMPARE(filesBeside(m_file).size(), 1);
    }

    void isKeptAndReportedIfDamagedOrNewer()
    {
        const QMap<QByteArray, QString> causes{{R"({"format_version": 99, "treasure": 1})", "newer Cloister"},
                                               {R"({"format_version": 1, "cut": [)", "line 1"},
                                               {"[]", "must be a JSON object"},
                                               {R"({"format_version": 1, "gpus": [1]})", m_file},
                                               {R"({"format_version": 1, "areas": {"a": [1]}})", m_file},
                                               {"", "empty"}};
        for (const auto &[bytes, cause] : causes.asKeyValueRange()) {
            writeFile(m_file, bytes);
            const QString error = errorOf(m_save("new"));
            VERIFY_CONTAINS(error, m_file);
            VERIFY_CONTAINS(error, cause);
            QCOMPARE(readText(m_file).toUtf8(), bytes);
        }
        writeFile(m_file, "");
        VERIFY_CONTAINS(errorOf(m_save("new")), "Fix it or delete it");
    }

    void namesAReadOnlyDisk()
    {
        const QString disk = m_file.section(u'/', 0, 0);
        shell(u"mkdir %1 && mount -t tmpfs locked %1"_s.arg(disk));
        const auto unmount = qScopeGuard([&disk] { runProgram("umount", {disk}); });
        QCOMPARE(errorText(m_save("first")), "");
        shell("mount -o remount,ro "_L1 + disk);
        VERIFY_CONTAINS(errorOf(m_save("second")), "is not writable");
    }

    void survivesAFullDisk()
    {
        const QString disk = m_file.section(u'/', 0, 0);
        shell(u"mkdir %1 && mount -t tmpfs -o size=256k full %1"_s.arg(disk));
        const auto unmount = qScopeGuard([&disk] { runProgram("umount", {disk}); });
        QCOMPARE(errorText(m_save("first")), "");
        const QString before = readText(m_file);

        // With no room at all, and with room for a lock but not for a text that Qt still holds in its buffer.
        for (const int pagesLeft : {0, 1}) {
            shell(u"cat /dev/zero >%1/filler; truncate -s -$((%2 * $(getconf PAGESIZE))) %1/filler"_s.arg(disk).arg(
                pagesLeft));
            VERIFY_CONTAINS(errorOf(m_save(QString(pagesLeft > 0 ? 10'000 : 1, u'x'))), "could not be saved");
            QCOMPARE(readText(m_file), before);
            QCOMPARE(filesBeside(m_file).removeAll(QFileInfo(m_file).fileName()), 1);
        }
        shell(u"rm %1/filler"_s.arg(disk));
        QCOMPARE(errorText(m_save("second")), "");
        QCOMPARE(filesBeside(m_file).size(), 1);
    }

    // Each thread opens the lock file for itself, as another copy of Cloister would.
    void twoWritersAtOnceLoseNothingThatWasSaved()
    {
        const auto saveMany = [this](const QString &writer) {
            QStringList saved;
            for (int round = 0; round < 25; ++round) {
                if (const QString text = u"<%1%2>"_s.arg(writer).arg(round); m_save(text))
                    saved << text;
            }
            return saved;
        };
        auto other = std::async(std::launch::async, saveMany, u"a"_s);
        const QStringList saved = saveMany("b") + other.get();
        const QString stored = readText(m_file);
        QVERIFY(saved.size() >= 25 && parseJsonFile(stored.toUtf8(), m_file, 4));
        const auto kept =
            std::ranges::count_if(saved, [&stored](const QString &text) { return stored.contains(text); });
        // A job's record is replaced whole, and the others are added to.
        QCOMPARE(kept, m_file.contains("/jobs/"_L1) ? 1 : saved.size());
    }

private:
    QString m_file;
    Saver m_save;
};

CLOISTER_ADD_TEST(StoredFilesTest)
#include "StoredFilesTest.moc"
