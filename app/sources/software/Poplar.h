#pragma once

#include "model/Forms.h"

namespace cloister::poplar {

Query<QList<PoplarSdk>> sdksQuery(const Choices &choices);

} // namespace cloister::poplar
