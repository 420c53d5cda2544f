#pragma once

#include "recipes/EnvironmentTarget.h"

namespace cloister::recipes {

// All that can be known to be wrong without asking conda.
QList<FieldProblem> checkEnvironment(const EnvironmentForm &form, const EnvironmentTarget &target,
                                     const Choices &choices);

} // namespace cloister::recipes
