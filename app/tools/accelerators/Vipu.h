#pragma once

#include "base/Command.h"
#include "model/IpuPod.h"
#include "model/Site.h"

// A whole POD: V-IPU's partitions, and what Graphcore's other tools see in them.
namespace cloister::graphcore {

// `vipu list partitions`.
Result<IpuPod> parsePartitions(const QString &text);

Query<IpuPod> podQuery(const IpuRules &rules);

Failure missingTools();

} // namespace cloister::graphcore
