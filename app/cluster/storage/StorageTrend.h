#pragma once

#include "model/Quota.h"
#include "store/StorageTrends.h"

namespace cloister {

struct StorageTrend
{
    QList<double> line; // Evenly spaced in time, in per cent of the most that was used
    QString text;       // "Up 1.2 GB in 7 days. At that rate it is full in about 9 days."
};

// Of the last 30 days. The latest point comes last.
StorageTrend trendOf(QList<store::UsagePoint> points, const Usage &now);

} // namespace cloister
