#include "store/StorageTrends.h"

#include "store/StoredFile.h"

namespace cloister::store {

namespace {

StoredFile<StorageTrends> storedTrends(const QString &siteKey)
{
    const auto read = [](const JsonFields &fields) {
        StorageTrends trends;
        const Json &byPath = fields.value("areas");
        for (const auto &area : byPath.items()) {
            for (const Json &point : area.value())
                trends.areas[QString::fromStdString(area.key())]
                    << UsagePoint{point.at(0).get<qint64>(), point.at(1).get<Bytes>()};
        }
        return trends;
    };
    const auto write = [](const StorageTrends &trends) {
        Json byPath = Json::object();
        for (const auto &[path, points] : trends.areas.asKeyValueRange()) {
            for (const UsagePoint &point : points)
                byPath[path.toStdString()].push_back({point.time, point.used});
        }
        return Json{{"areas", byPath}};
    };
    return {siteDataPath("storage", siteKey) + ".json"_L1, 1, {"areas"}, read, write};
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
    return storedTrends(siteKey).load();
}

Result<StorageTrends> StorageTrends::update(const QString &siteKey, const std::function<void(StorageTrends &)> &change)
{
    StorageTrends changed;
    const auto saved = storedTrends(siteKey).update([&](StorageTrends &trends) {
        change(trends);
        changed = trends;
    });
    return saved.map([&changed] { return changed; });
}

} // namespace cloister::store
