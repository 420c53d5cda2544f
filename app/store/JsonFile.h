#pragma once

#include "model/Json.h"
#include "model/Result.h"
#include "model/Units.h"

namespace cloister::store {

inline constexpr Bytes largestJsonFile = 4 * MiB;

QString configFolder();

Result<QByteArray> readFile(const QString &path, Bytes limit);

// Takes a byte-order mark, UTF-16, CRLF and comments. An error gives the line and its likely cause.
// The top must be an object whose "format_version" is no newer than `knownVersion`.
Result<Json> parseJsonFile(const QByteArray &bytes, const QString &name, int knownVersion);

// All at once or not at all, and private to the user.
Result<void> writeJsonFile(const QString &path, const Json &json);

} // namespace cloister::store
