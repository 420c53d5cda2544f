#include "store/JsonFile.h"
#include "store/Migrations.h"
#include "store/PolicyFile.h"
#include "store/SiteCatalogue.h"
#include "support/Test.h"

#include <QScopeGuard>

using namespace cloister;
using namespace cloister::store;
using namespace cloister::test;

namespace {

const QString labFile = ".config/cloister/sites/lab.json";
const QString labText = u"// Ours\r\n{\"format_version\": 1, \"host\": \"h\", \"name\": \"Zürich\"}\r\n"_s;

QByteArray bytesOnDisk(const QString &path)
{
    QFile file(QDir::home().filePath(path));
    QVERIFY(file.open(QIODevice::ReadOnly));
    return file.readAll();
}

void verifyLabOpens()
{
    QCOMPARE(valueOf(SiteCatalogue::load().resolve("lab")).name, u"Zürich"_s);
}

void verifyLabIsLeftButOpens()
{
    VERIFY_CONTAINS(convertOwnFilesToUtf8().join(u'\n'), "lab.json is in an older encoding");
    QCOMPARE(bytesOnDisk(labFile), labText.toLatin1());
    verifyLabOpens();
}

void verifyLabIsConverted()
{
    VERIFY_CONTAINS(convertOwnFilesToUtf8().join(u'\n'), "lab.json was converted");
    QCOMPARE(readText(labFile), labText);
    verifyLabOpens();
}

} // namespace

class EncodingMigrationTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        shell("rm -rf ~/.config ~/.local ~/elsewhere");
        readInstead({});
    }

    void storesNothingForANewUser()
    {
        QVERIFY(convertOwnFilesToUtf8().isEmpty());
        QCOMPARE(shell("find ~ -name cloister"), "");
    }

    void convertsOnceWhenTheProgramStarts()
    {
        const QString path = writeFile(labFile, labText.toLatin1());
        writeFile(".config/cloister/sites/good.json", labText.toUtf8());
        writeFile(".config/cloister/sites/broken.json", "{\xfc");
        const Output first = runCloister({"parse", "site", path});
        VERIFY_CONTAINS(first.standardOutput, u"Zürich"_s);
        VERIFY_CONTAINS(first.standardError, "lab.json.before-utf8");
        QCOMPARE(readText(labFile), labText);
        QCOMPARE(bytesOnDisk(labFile + ".before-utf8"_L1), labText.toLatin1());
        QCOMPARE(shell("ls ~/.config/cloister/sites | xargs"), "broken.json good.json lab.json lab.json.before-utf8");

        writeFile(labFile, labText.toLatin1());
        VERIFY_CONTAINS(cloisterRefuses({"parse", "site", path}), "lab.json, line 2: this is not UTF-8 text");
    }

    void keepsALinkAndTheMode()
    {
        writeFile("elsewhere/real.json", labText.toLatin1());
        shell(u"cd; chmod 640 elsewhere/*; mkdir -p .config/cloister/sites; ln -s ~/elsewhere/real.json %1"_s.arg(
            labFile));
        verifyLabIsConverted();
        QCOMPARE(shell("cd; stat -c '%F %a' .config/cloister/sites/* elsewhere/* | xargs"),
                 "symbolic link 777 regular file 640 regular file 640");
    }

    void goesOnAfterAnInterruptionAndOverwritesNoCopy()
    {
        writeFile(labFile, labText.toLatin1());
        writeFile(labFile + ".before-utf8"_L1, "another");
        writeFile(labFile + ".before-utf8-2"_L1, labText.toLatin1());
        verifyLabIsConverted();
        QCOMPARE(readText(labFile + ".before-utf8"_L1), "another");
        QCOMPARE(shell("ls ~/.config/cloister/sites | wc -l"), "3");
    }

    void keepsAHardLink()
    {
        writeFile(labFile, labText.toLatin1());
        shell(u"cd; ln %1 elsewhere"_s.arg(labFile));
        verifyLabIsLeftButOpens();
    }

    void losesNothingOnAReadOnlyOrFullDisk()
    {
        shell("cd; mkdir .config && mount -t tmpfs -o size=256k small .config");
        const auto unmount = qScopeGuard([] { runProgram("umount", {QDir::home().filePath(".config")}); });
        writeFile(labFile, labText.toLatin1());
        shell("mount -o remount,ro ~/.config");
        verifyLabIsLeftButOpens();
        shell("mount -o remount,rw ~/.config");
        // With no room at all, and with room for the copy alone.
        for (const int pagesLeft : {0, 1}) {
            shell(u"cd ~/.config; cat /dev/zero >filler; truncate -s -$((%1 * $(getconf PAGESIZE))) filler"_s.arg(
                pagesLeft));
            verifyLabIsLeftButOpens();
        }
        shell("rm ~/.config/filler");
        verifyLabIsConverted();
        QCOMPARE(shell("ls ~/.config/cloister/sites | xargs"), "lab.json lab.json.before-utf8");
    }

    void theSystemsFilesFailSafe()
    {
        qputenv("XDG_CONFIG_DIRS", QFile::encodeName(QDir::home().filePath("elsewhere")));
        writeFile(".config/cloister/settings.json", R"({"format_version": 1})");
        writeFile("elsewhere/cloister/sites/bede.json", labText.toLatin1());
        QVERIFY(convertOwnFilesToUtf8().isEmpty());
        VERIFY_CONTAINS(errorOf(SiteCatalogue::load().resolve("bede")), "bede.json, line 2: this is not UTF-8 text");

        const Policy policy = parsePolicyFile(uR"({"format_version": 1, "contact": "Zoë"})"_s.toLatin1());
        VERIFY_CONTAINS(valueOf(policy.warning()).message, "/etc/cloister/policy.json, line 1: this is not UTF-8");
        VERIFY_CONTAINS(valueOf(policy.warning()).message, "save it as UTF-8");
        QVERIFY(policy.monitorSteps == 0 && !policy.diskScans && !policy.tunnels && !policy.detachedWork);
    }
};

CLOISTER_ADD_TEST(EncodingMigrationTest)
#include "EncodingMigrationTest.moc"
