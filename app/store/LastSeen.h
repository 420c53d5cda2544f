#pragma once

#include "base/Result.h"

#include <QDateTime>

namespace cloister::store {

// When the user's jobs on a site were last followed, by the cluster's clock. Invalid if they never were.
Result<QDateTime> loadLastSeen(const QString &siteKey);
Result<void> saveLastSeen(const QString &siteKey, const QDateTime &time);

} // namespace cloister::store
