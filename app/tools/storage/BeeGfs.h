#pragma once

#include "model/Quota.h"

namespace cloister::storage {

// `beegfs-ctl --getquota --csv`. Each path is a storage pool's name, and the files are chunk files.
Result<QList<Quota>> parseBeeGfsQuota(const QString &text);

} // namespace cloister::storage
