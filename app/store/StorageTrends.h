#pragma once

#include "base/Result.h"
#include "base/Units.h"

#include <QMap>

namespace cloister::store {

struct UsagePoint
{
    qint64 time = 0; // Seconds since the epoch
    Bytes used = 0;
};

// How much of each area was used at the times when Cloister looked.
struct StorageTrends
{
    QMap<QString, QList<UsagePoint>> areas; // By path, the latest last

    // Keeps about four points a day, for half a year.
    void add(const QString &path, UsagePoint point);

    static Result<StorageTrends> load(const QString &siteKey);
    static Result<StorageTrends> update(const QString &siteKey, const std::function<void(StorageTrends &)> &change);
};

} // namespace cloister::store
