#pragma once

#include "base/Json.h"
#include "model/Snapshot.h"

namespace cloister::store {

Json snapshotToJson(const Snapshot &snapshot);
// Throws if it is not what that writes.
Snapshot snapshotFromJson(const Json &json);

} // namespace cloister::store
