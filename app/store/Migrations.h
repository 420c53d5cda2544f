#pragma once

#include "base/Json.h"

// What is there only for files that an earlier release stored.
namespace cloister::store {

// Format 1 kept enums as numbers, where format 2 has their keywords. Throws if it is damaged.
void upgradeSnapshotFromFormat1(Json &json);

} // namespace cloister::store
