#pragma once

#include "model/JobForm.h"
#include "model/Result.h"

namespace cloister::recipes {

// The form that a batch script comes to. What no field stands for stays in `kept` and `command`, word for word.
Result<JobForm> readJobScript(const QString &text);

} // namespace cloister::recipes
