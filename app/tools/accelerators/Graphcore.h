#pragma once

#include "model/IpuPod.h"
#include "tools/accelerators/Vendor.h"

// Each tool knows part of a POD, so each parser gives a POD with that part filled in.
namespace cloister::graphcore {

Vendor vendor();

// `gc-info -l`, or `gc-info --device-info` for one IPU or several.
Result<IpuPod> parseInfo(const QString &text);
// `gc-inventory -2`.
Result<IpuPod> parseInventory(const QString &text);
// gc-monitor's tables, or its JSON.
Result<IpuPod> parseMonitor(const QString &text);

} // namespace cloister::graphcore
