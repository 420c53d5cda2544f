#pragma once

#include "model/Policy.h"

namespace cloister::store {

// One that cannot be read or understood gives the strictest policy, which says why.
Policy parsePolicyFile(const Result<QByteArray> &file);

} // namespace cloister::store
