#pragma once

#include "tools/software/EnvironmentTarget.h"

namespace cloister {

// All that can be known to be wrong without asking conda.
QList<FieldProblem> checkEnvironment(const EnvironmentForm &form, const EnvironmentTarget &target,
                                     const Choices &choices);

} // namespace cloister
