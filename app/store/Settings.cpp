#include "store/Settings.h"

#include "base/Text.h"
#include "store/JsonFields.h"
#include "store/JsonFile.h"

#include <QFile>

namespace cloister::store {

namespace {

constexpr int settingsFormat = 1;

QString settingsPath()
{
    return configFolder() + "/settings.json"_L1;
}

} // namespace

bool Settings::areStored()
{
    return QFile::exists(settingsPath());
}

Result<Settings> Settings::load()
{
    return readStoredFields(
        settingsPath(), settingsFormat, {"recent_sites", "muted_alerts"}, [](const JsonFields &fields) {
            return Settings{.recentSites = fields.texts("recent_sites"), .mutedAlerts = fields.texts("muted_alerts")};
        });
}

Result<void> Settings::update(const std::function<void(Settings &)> &change)
{
    return rewriteStoredFile(settingsPath(), [&change] {
        return load().map([&change](Settings settings) {
            change(settings);
            return Json{{"format_version", settingsFormat},
                        {"recent_sites", settings.recentSites},
                        {"muted_alerts", settings.mutedAlerts}};
        });
    });
}

} // namespace cloister::store
