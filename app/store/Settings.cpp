#include "store/Settings.h"

#include "model/Text.h"
#include "store/JsonFields.h"
#include "store/JsonFile.h"

#include <QDir>
#include <QLockFile>

namespace cloister::store {

namespace {

constexpr int settingsFormat = 1;

QString settingsPath()
{
    return configFolder() + "/settings.json"_L1;
}

} // namespace

Result<Settings> Settings::load()
{
    const QString path = settingsPath();
    if (!QFile::exists(path))
        return Settings();
    const auto json = readFile(path, largestJsonFile).and_then([&](const QByteArray &bytes) {
        return parseJsonFile(bytes, path, settingsFormat);
    });
    if (!json)
        return fail(json.error());

    QString error;
    const JsonFields fields(*json, {}, {"format_version", "recent_sites"}, error);
    Settings settings{.recentSites = fields.texts("recent_sites")};
    if (!error.isEmpty())
        return fail({path, u"%1: %2."_s.arg(path, error)});
    return settings;
}

Result<void> Settings::update(const std::function<void(Settings &)> &change)
{
    QDir().mkpath(configFolder());
    QLockFile lock(settingsPath() + ".lock"_L1);
    if (!lock.tryLock(500ms))
        return fail(
            {settingsPath(), Tr::tr("%1 could not be saved: it is in use, or its disk is full.").arg(settingsPath())});
    auto settings = load();
    if (!settings)
        return fail(settings.error());
    change(*settings);
    return writeJsonFile(settingsPath(), {{"format_version", settingsFormat}, {"recent_sites", settings->recentSites}});
}

} // namespace cloister::store
