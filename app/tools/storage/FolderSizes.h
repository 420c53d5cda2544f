#pragma once

#include "base/Command.h"

namespace cloister::storage {

Command measureFolderCommand(const QString &path, int depth, bool countsFiles);

// Whole records of that command's output, as paths and amounts.
QList<std::pair<QString, qint64>> parseFolderSizes(const QByteArray &records);

// The tool whose cache this is. Empty if it is none.
QString cacheOwner(const QString &path);

} // namespace cloister::storage
