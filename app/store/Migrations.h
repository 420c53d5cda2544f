#pragma once

#include "base/Json.h"

#include <QStringList>

// What is there only for files that an earlier release stored.
namespace cloister::store {

// The first release guessed a file's encoding. This converts the files in the user's own folders to UTF-8, once, and
// keeps a copy of each. One that cannot be replaced still opens, and is tried again next time. Gives notes for the
// user.
QStringList convertOwnFilesToUtf8();

// Format 1 kept enums as numbers, where format 2 has their keywords. Throws if it is damaged.
void upgradeSnapshotFromFormat1(Json &json);

} // namespace cloister::store
