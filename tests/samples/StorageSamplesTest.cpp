#include "support/Test.h"
#include "tools/storage/QuotaTools.h"

using namespace cloister;
using namespace cloister::storage;
using namespace cloister::test;

namespace {

Result<QList<Quota>> parseSample(const QString &name)
{
    const QString text = sample(name + ".txt"_L1);
    return name.startsWith("lfs/"_L1) ? parseLfsQuota(text) : parseLinuxQuota(text, QDateTime::currentDateTimeUtc());
}

QString describe(const Usage &usage)
{
    return u"%1 %2 %3"_s.arg(usage.used.value_or(-1)).arg(usage.soft.value_or(0)).arg(usage.hard.value_or(0))
           + (usage.isOver() ? " over"_L1 : ""_L1)
           + (usage.graceLeft ? u" for %1"_s.arg(usage.graceLeft->count()) : u""_s)
           + (usage.graceExpired ? " expired"_L1 : ""_L1) + (usage.unreliable ? " unreliable"_L1 : ""_L1);
}

} // namespace

class StorageSamplesTest : public QObject
{
    Q_OBJECT

private slots:
    // Used, soft and hard, with 0 for no limit. The figures are model-labelled.
    void figures_data()
    {
        QTest::addColumn<QString>("expected");
        const auto add = [](const char *name, const char *figures) {
            QTest::newRow(name) << QString::fromLatin1(figures);
        };
        add("lfs/project-over-blocks-grace", "103910400 52428800 104857600 over for 604795, 5 1024 2000");
        add("lfs/project-over-files-grace", "17702912 52428800 104857600, 1999 1024 2000 over for 604797");
        add("lfs/project-over-grace-expired", "84004864 52428800 104857600 over expired, 6 1024 2000");
        add("lfs/project-headerless-over-hard", "125947904 52428800 104857600 over, 5 1024 2000");
        add("lfs/user-bracketed-errors", "10445029376 0 0 unreliable, 17724 0 0");
        add("lfs/user-new-header-long-mount-unwrapped",
            "8844362846208 10995116277760 10995116277760, 5461145 10485760 10485760");
        add("lfs/user-h-wrapped-default-trailer", "734117285069 0 0, 174418 0 0");
        add("lfs/user-h-dot-path-hard-only", "16664473108 0 107378305568604, 107369 0 0");
        add("lfs/group-h-hard-only", "6388763853 0 54975581388800, 60751 0 0");
        add("lfs/user-and-group-h-wrapped-old", "167936 0 0, 249 0 0, 57231278 0 0, 356 0 0");
        add("quota/s-nfs-wrapped", "4176478208 10485760000 10590617600, 26358 0 0");
        add("quota/s-old-blocks-header-mixed-units", "31821824 10737418240 10952376320, 198 1000000 1200000");
        add("quota/s-nfs-huge-file-limits", "191126044672 193273528320 214748364800, 853000 4295000000 4295000000");
        add("quota/over-blocks-grace", "2147487744 1024 16106127360 over for 518400, 1 1 2");
        add("quota/files-at-hard-limit-no-grace", "0 0 0, 3 0 3 over");
        add("quota/none", "");
    }

    void figures()
    {
        QFETCH(const QString, expected);
        QStringList parts;
        for (const Quota &quota : valueOf(parseSample(QString::fromLatin1(QTest::currentDataTag()))))
            parts << describe(quota.space) << describe(quota.files);
        QCOMPARE(parts.join(", "_L1), expected);
    }

    void aFailedQueryIsNotZeros()
    {
        VERIFY_CONTAINS(errorOf(parseSample("lfs/project-unsupported-all-bracketed")), "could not report");
    }

    void readsGpfsAndBeeGfs()
    {
        const QList<Quota> filesets = valueOf(storage::parseGpfsQuota(sample("mmlsquota/Y-user-many-filesets.txt")));
        QCOMPARE(filesets.size(), 8);
        QCOMPARE(std::ranges::count_if(filesets, &Quota::hasLimit), 1);
        const Quota &home = filesets[1];
        QVERIFY(home.space.used == 874'233'856 && home.space.soft == 32'212'254'720
                && home.space.hard == 37'580'963'840);
        QVERIFY(home.files.used == 36'069 && home.files.soft == 300'000 && home.files.hard == 1'000'000);
        QVERIFY(!home.isOver() && !home.space.graceExpired && !home.space.graceLeft);
        QVERIFY(valueOf(storage::parseGpfsQuota(sample("mmlsquota/Y-header-only.txt"))).isEmpty());
        VERIFY_CONTAINS(errorOf(storage::parseGpfsQuota(sample("mmlsquota/error-no-device.txt"))), "No quota enabled");

        const Quota pool = valueOf(storage::parseBeeGfsQuota(sample("beegfs/getquota-csv.txt"))).value(0);
        QVERIFY(pool.space.used == 51'046'633'472 && !pool.space.soft && pool.space.hard == 107'374'182'400);
        QVERIFY(pool.files.used == 201'276 && pool.files.hard == 1'000'000);
    }
};

CLOISTER_ADD_TEST(StorageSamplesTest)
#include "StorageSamplesTest.moc"
