#pragma once

#include "remote/files/FileTree.h"

namespace cloister {

// Reads what the script's find_from_each prints. `user` is the number of the user who ran it.
Result<void> readFindRecords(QByteArrayView output, qint64 user, const FileTree::Visitor &visit);

// Whether find complained of nothing but paths that do not exist, or with `orDenied` that may not be reached.
bool saysOnlyThatFilesAreMissing(const QByteArray &errors, bool orDenied);

// Seconds and a fraction, as find and date print them. The fraction counts forwards, also before 1970.
std::optional<Nanoseconds> parseEpochTime(QByteArrayView text);

// As the script prints a file's version, so that it can compare the two.
QByteArray versionText(const FileVersion &version);

} // namespace cloister
