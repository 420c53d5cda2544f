#pragma once

#include "base/Json.h"
#include "model/Snapshot.h"

namespace cloister::store {

Json snapshotToJson(const Snapshot &snapshot);
// Throws if it is not what that writes.
Snapshot snapshotFromJson(const Json &json);
// Format 1 kept enums as numbers, where format 2 has their keywords. This throws likewise.
void upgradeSnapshotFromFormat1(Json &json);

} // namespace cloister::store
