#pragma once

#include "base/Json.h"
#include "base/Result.h"

namespace cloister {

QStringList savedOutputKinds();

// Reads a file of a tool's output ("-" is standard input) with the parser that a live cluster's goes through.
// `columns` names the fields of CSV that has no header.
Result<Json> parseSavedOutput(const QString &kind, const QString &path, const QStringList &columns);

// For `cloister parse`: the files that people write for Cloister, and how each was understood.
QStringList authoredFileKinds();

// `kind` must be one of those.
Result<Json> parseAuthoredFile(const QString &kind, const QString &path);

} // namespace cloister
