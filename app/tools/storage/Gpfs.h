#pragma once

#include "model/Quota.h"

namespace cloister::storage {

// `mmlsquota -Y`. Each path is a fileset's name, or where there are none the file system's.
Result<QList<Quota>> parseGpfsQuota(const QString &text);

} // namespace cloister::storage
