#pragma once

#include "base/Json.h"
#include "base/Result.h"

// For `cloister parse`: the files that people write for Cloister, and how each was understood.
namespace cloister {

QStringList authoredFileKinds();

// `kind` must be one of those.
Result<Json> parseAuthoredFile(const QString &kind, const QString &path);

} // namespace cloister
