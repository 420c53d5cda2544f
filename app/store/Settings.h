#pragma once

#include "base/Result.h"

namespace cloister::store {

// What Cloister remembers between runs.
struct Settings
{
    QStringList recentSites; // As they were typed, the latest first
    QStringList mutedAlerts;

    static bool areStored();
    static Result<Settings> load();

    // Reads, changes and writes under a lock, as another copy may be running. A file that cannot be read is kept.
    static Result<void> update(const std::function<void(Settings &)> &change);
};

} // namespace cloister::store
