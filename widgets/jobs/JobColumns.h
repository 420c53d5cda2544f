#pragma once

#include "cluster/jobs/JobEfficiency.h"
#include "widgets/parts/FactList.h"
#include "widgets/parts/KeyedModel.h"

namespace cloister {

QList<KeyedModel<Job>::Column> queueColumns();
QList<KeyedModel<Job>::Column> historyColumns();
QList<KeyedModel<AccountUse>::Column> usageColumns();

// The column of queueColumns() that names the user.
inline constexpr int userColumn = 2;

FactList::Facts jobFacts(const Job &job);

} // namespace cloister
