#pragma once

#include "model/Forms.h"

namespace cloister::poplar {

// The newest comes first.
Query<QList<PoplarSdk>> sdksQuery(const Choices &choices);

} // namespace cloister::poplar
