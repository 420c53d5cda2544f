#pragma once

#include "base/Command.h"
#include "model/Job.h"
#include "model/Site.h"

namespace cloister::slurm {

inline constexpr QLatin1StringView monitorStepName{"cloister-monitor"};

// All the hosts of an IPU job see the same partition, so one is enough.
QStringList nodesToRead(const Job &job);

// Reads the job's accelerators in a step that runs beside its own.
Command monitorStep(const Job &job, const IpuRules &ipu);

} // namespace cloister::slurm
