#include "store/StorageTrends.h"

#include "base/Text.h"
#include "store/JsonFields.h"

namespace cloister::store {

namespace {

constexpr int trendsFormat = 1;

QString trendsPath(const QString &siteKey)
{
    return siteDataPath("storage", siteKey) + ".json"_L1;
}

} // namespace

void StorageTrends::add(const QString &path, UsagePoint point)
{
    constexpr Seconds spacing = 6h;
    constexpr Seconds kept = 183 * 24h;
    QList<UsagePoint> &points = areas[path];
    if (points.size() >= 2 && points.last().time - points[points.size() - 2].time < spacing.count())
        points.removeLast();
    points << point;
    points.removeIf(
        [&](const UsagePoint &old) { return old.time < point.time - kept.count() || old.time > point.time; });
}

Result<StorageTrends> StorageTrends::load(const QString &siteKey)
{
    return readStoredFields(trendsPath(siteKey), trendsFormat, {"areas"}, [](const JsonFields &fields) {
        StorageTrends trends;
        const Json &byPath = fields.value("areas");
        for (const auto &area : byPath.items()) {
            for (const Json &point : area.value())
                trends.areas[QString::fromStdString(area.key())]
                    << UsagePoint{point.at(0).get<qint64>(), point.at(1).get<Bytes>()};
        }
        return trends;
    });
}

Result<StorageTrends> StorageTrends::update(const QString &siteKey, const std::function<void(StorageTrends &)> &change)
{
    StorageTrends changed;
    const auto saved = rewriteStoredFile(trendsPath(siteKey), [&] {
        return load(siteKey).map([&](const StorageTrends &trends) {
            change(changed = trends);
            Json json{{"format_version", trendsFormat}, {"areas", Json::object()}};
            for (const auto &[path, points] : changed.areas.asKeyValueRange()) {
                for (const UsagePoint &point : points)
                    json["areas"][path.toStdString()].push_back({point.time, point.used});
            }
            return json;
        });
    });
    return saved.map([&changed] { return changed; });
}

} // namespace cloister::store
