#pragma once

#include "model/Environment.h"
#include "model/Files.h"

namespace cloister::recipes {

Chore deleteEnvironment(const Environment &environment);
Chore restoreEnvironment(const Environment &environment);
Chore registerKernel(const Environment &environment);
Chore exportProject(const QString &account);

// A cache's contents can all be fetched again.
Chore cleanCache(const Cache &cache);
// Leaves a link behind, so that no setting has to change.
Chore moveCache(const Cache &cache, const QString &destination);

} // namespace cloister::recipes
