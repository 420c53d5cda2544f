#pragma once

#include "model/Quota.h"

namespace cloister::storage {

// `lfs quota`, with or without -h or -q.
Result<QList<Quota>> parseLfsQuota(const QString &text);

} // namespace cloister::storage
