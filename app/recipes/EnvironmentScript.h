#pragma once

#include "model/Forms.h"

namespace cloister::recipes {

// The architecture that the form's partition fixes. Empty if unknown.
QString environmentArch(const EnvironmentForm &form, const Choices &choices);

// The form's own prefix, or else the site's place. Empty if there is neither.
QString environmentPrefix(const EnvironmentForm &form, const Choices &choices);

Plan planEnvironment(const EnvironmentForm &form, const Choices &choices);

} // namespace cloister::recipes
