#pragma once

#include "model/Forms.h"

namespace cloister::recipes {

Plan planJob(const JobForm &form, const Choices &choices);

} // namespace cloister::recipes
