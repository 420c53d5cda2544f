#include "support/Test.h"
#include "tools/storage/Areas.h"
#include "tools/storage/QuotaTools.h"

using namespace cloister;
using namespace cloister::storage;
using namespace cloister::test;

namespace {

const QDateTime now = QDateTime::fromSecsSinceEpoch(1'800'000'000);
const QString quotaTitle =
    "Disk quotas for user ada (uid 1):\nFilesystem blocks quota limit grace files quota limit grace\n";
const QString diskSection = "@@ df\nFilesystem Type 1024-blocks Used Available Capacity Mounted on\n"
                            "nfs:/users nfs4 1000 400 600 40% /my users\n";

} // namespace

class StorageTextTest : public QObject
{
    Q_OBJECT

private slots:
    void readsGraceAsAnEpoch()
    {
        const Quota quota =
            valueOf(parseLinuxQuota(quotaTitle + "/dev/sda 30* 20 40 1800000600 9* 5 10 1700000000"_L1, now)).value(0);
        QCOMPARE(quota.space.graceLeft, 600s);
        QVERIFY(quota.files.graceExpired);
    }

    void lustresNoneMeansExpired()
    {
        const Quota quota = valueOf(parseLfsQuota("/scratch 30* 20 40 none 1 0 0 -\n")).value(0);
        QVERIFY(quota.space.graceExpired);
        QCOMPARE(quota.files.hard, std::nullopt);
    }

    void aSitesOwnQuotaScriptIsShownNotGuessedAt()
    {
        VERIFY_CONTAINS(errorOf(parseLinuxQuota("Your home: 3 of 20 GB\n", now)), "Your home: 3 of 20 GB");
        QVERIFY(!parseLfsQuota("lfs: command not found"));
        QVERIFY(!parseDiskFree("df: /x: Stale file handle"));
    }

    void theUsersQuotaComesBeforeTheWholeDisk()
    {
        const QString rows =
            "@@ quota\n"_L1 + quotaTitle + "other:/x 1 0 5 0 1 0 0 0\nnfs:/users 10 0 20 0 1 0 0 0\n"_L1;
        const StorageArea area = readAreaProbe({.path = "/my users/ada"}, {diskSection + rows}, now);
        QCOMPARE(area.quotas.size(), 2);
        QCOMPARE(area.quotas[0].space.hard, 20 * KiB);
        QCOMPARE(area.quotas[1].scope, Quota::Scope::Disk);
    }

    void aSitesPathHasEveryPlaceholderFilled()
    {
        const Site site{.storage = {{.path = "{home}/{arch}/{project}/{user}"}}};
        const Identity ada{.user = "ada", .home = "/h", .arch = "aarch64"};
        QCOMPARE(planAreaSearches(site, ada, {"lab"}).value(0).candidates, QStringList{"/h/aarch64/lab/ada"});
    }

    void earlierFiguresOutliveAHungProbe()
    {
        const StorageArea before = readAreaProbe({.path = "/x"}, {diskSection}, now);
        const StorageArea after = readAreaProbe(before, {.exit = {.kind = Exit::Kind::TimedOut}}, now.addSecs(600));
        QCOMPARE(after.quotas.value(0).space.used, 400 * KiB);
        QCOMPARE(after.updated, now);
        VERIFY_CONTAINS(valueOf(after.failure).message, "not answering");
    }
};

CLOISTER_ADD_TEST(StorageTextTest)
#include "StorageTextTest.moc"
