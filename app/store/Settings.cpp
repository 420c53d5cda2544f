#include "store/Settings.h"

#include "store/StoredFile.h"

#include <QFile>

namespace cloister::store {

namespace {

StoredFile<Settings> storedSettings()
{
    const auto read = [](const JsonFields &fields) {
        return Settings{.recentSites = fields.texts("recent_sites"), .mutedAlerts = fields.texts("muted_alerts")};
    };
    const auto write = [](const Settings &settings) {
        return Json{{"recent_sites", settings.recentSites}, {"muted_alerts", settings.mutedAlerts}};
    };
    return {configFolder() + "/settings.json"_L1, 1, {"recent_sites", "muted_alerts"}, read, write};
}

} // namespace

bool Settings::areStored()
{
    return QFile::exists(storedSettings().path);
}

Result<Settings> Settings::load()
{
    return storedSettings().load();
}

Result<void> Settings::update(const std::function<void(Settings &)> &change)
{
    return storedSettings().update(change);
}

} // namespace cloister::store
