#pragma once

#include "model/Quota.h"

namespace cloister::storage {

// `quota`, with or without -s, -w or -p. Each path is a device or an NFS export. `now` dates -p's grace times.
Result<QList<Quota>> parseLinuxQuota(const QString &text, const QDateTime &now);

} // namespace cloister::storage
