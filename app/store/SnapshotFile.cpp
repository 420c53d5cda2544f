#include "store/SnapshotFile.h"

#include "store/Migrations.h"
#include "store/SnapshotJson.h"
#include "store/StoredFile.h"

#include <QCryptographicHash>

namespace cloister::store {

namespace {

constexpr int snapshotFormat = 2;
constexpr int openSiteFormat = 1;
constexpr Bytes largestSnapshot = 32 * MiB;

QString openSitePath()
{
    return dataFolder() + "/open-site.json"_L1;
}

} // namespace

QString snapshotPath(const Site &site)
{
    const QStringList login{site.hasFile ? site.id : QString(), site.destination, site.kubernetes.context,
                            site.kubernetes.project, QString::number(int(site.isKubernetes()))};
    const QByteArray name = QCryptographicHash::hash(login.join(u'\n').toUtf8(), QCryptographicHash::Sha256).toHex();
    return u"%1/snapshots/%2.json"_s.arg(dataFolder(), QLatin1StringView(name.first(16)));
}

Result<Snapshot> loadSnapshot(const QString &path)
{
    return readFile(path, largestSnapshot)
        .and_then([&path](const QByteArray &bytes) { return parseJsonFile(bytes, path, snapshotFormat); })
        .and_then([&path](Json json) -> Result<Snapshot> {
            try {
                if (json.at("format_version") < 2)
                    upgradeSnapshotFromFormat1(json);
                return snapshotFromJson(json);
            } catch (const std::exception &error) {
                return fail(damageFailure(path, error));
            }
        });
}

Result<void> saveSnapshot(const QString &path, const Snapshot &snapshot)
{
    return writeJsonFile(path, withFormat(snapshotFormat, snapshotToJson(snapshot)), -1);
}

QString loadOpenSite()
{
    const auto read = [](const JsonFields &fields) { return fields.text("site"); };
    return StoredFile<QString>{openSitePath(), openSiteFormat, {"site"}, read}.load().value_or(QString());
}

Result<void> saveOpenSite(const QString &typed)
{
    return writeJsonFile(openSitePath(), {{"format_version", openSiteFormat}, {"site", typed}});
}

} // namespace cloister::store
