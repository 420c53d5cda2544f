#pragma once

#include "tools/accelerators/Vendor.h"

namespace cloister::gaudi {

Vendor vendor();

QStringList queryColumns();

// `hl-smi -Q` as CSV, with or without units. `columns` names the fields where there is no header.
Readings parseReadings(const QString &text, const QStringList &columns = queryColumns());

} // namespace cloister::gaudi
