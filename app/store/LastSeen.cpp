#include "store/LastSeen.h"

#include "store/StoredFile.h"

namespace cloister::store {

namespace {

StoredFile<QDateTime> storedLastSeen(const QString &siteKey)
{
    const auto read = [](const JsonFields &fields) { return QDateTime::fromString(fields.text("time"), Qt::ISODate); };
    const auto write = [](const QDateTime &time) { return Json{{"time", time}}; };
    return {siteDataPath("last-seen", siteKey) + ".json"_L1, 1, {"time"}, read, write};
}

} // namespace

Result<QDateTime> loadLastSeen(const QString &siteKey)
{
    return storedLastSeen(siteKey).load();
}

Result<void> saveLastSeen(const QString &siteKey, const QDateTime &time)
{
    return storedLastSeen(siteKey).update([&time](QDateTime &saved) { saved = time; });
}

} // namespace cloister::store
