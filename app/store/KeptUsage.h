#pragma once

#include "base/Result.h"
#include "model/ProjectUse.h"

namespace cloister::store {

// The last answers about a site's projects and waits. They are costly for its database, so they are kept.
struct KeptUsage
{
    UsageReport report;
    QMap<QString, TypicalWaits> waits; // By partition and size class

    static Result<KeptUsage> load(const QString &siteKey);
    static Result<void> update(const QString &siteKey, const std::function<void(KeptUsage &)> &change);
};

} // namespace cloister::store
