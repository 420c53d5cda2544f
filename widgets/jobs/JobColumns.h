#pragma once

#include "cluster/gpus/GpuWatch.h"
#include "cluster/jobs/JobEfficiency.h"
#include "widgets/parts/FactList.h"
#include "widgets/parts/KeyedModel.h"

namespace cloister {

// The same icon and colour for a state on every page.
QIcon stateIcon(const Job &job);
// How much of its time a running job has used, for GaugeRole.
QVariant timeGauge(const Job &job);
// Its GPUs' recent use, likewise.
QVariant gpuGauge(const Job &job, const GpuWatch &gpus);

QList<KeyedModel<Job>::Column> queueColumns(const GpuWatch &gpus);
QList<KeyedModel<Job>::Column> historyColumns();
QList<KeyedModel<AccountUse>::Column> usageColumns();

// The column of queueColumns() that names the user.
inline constexpr int userColumn = 2;

FactList::Facts jobFacts(const Job &job);

} // namespace cloister
