#pragma once

#include "model/Forms.h"

namespace cloister::recipes {

EnvironmentPlan planEnvironment(const EnvironmentForm &form, const Choices &choices);

} // namespace cloister::recipes
