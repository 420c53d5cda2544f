#pragma once

#include "tools/accelerators/Vendor.h"

namespace cloister::amd {

Vendor vendor();

// `amd-smi metric --json` and `amd-smi static --json`, joined on the GPU's number. Either may stand alone.
Result<QList<Sample>> parseAmdSmi(const QString &metrics, const QString &facts = {});

// `rocm-smi --json`, with any of its --show options.
Result<QList<Sample>> parseRocmSmi(const QString &text);

} // namespace cloister::amd
