#pragma once

#include "model/Command.h"
#include "model/Files.h"

#include <QFile>

namespace cloister {

// This computer's end of a transfer. Failures are the system's own words, after the file's name.

// At `offset`, provided that it is still the file that was listed.
Result<void> openSource(QFile &file, const FileCopy &copy, Bytes offset);
// At the end of what has arrived so far.
Result<void> openPart(QFile &file, const FileCopy &copy);
Result<void> finishPart(QFile &file, const FileCopy &copy);
Failure fileFailure(const QFile &file);
Failure changedFailure(const FileCopy &copy);

} // namespace cloister
