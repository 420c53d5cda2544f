#pragma once

#include "base/Command.h"
#include "model/Files.h"
#include "model/Forms.h"

namespace cloister::machine {

inline constexpr Bytes largestTextFile = MiB;

// The text of a small file on the cluster.
Query<QString> readFileQuery(const QString &path);

// At most so many of the things in a folder. What is neither file nor folder has a size of -1.
Query<QList<FileEntry>> listFilesQuery(const QString &folder, qsizetype most);

// Checks the places that a job needs, and with `prepare` makes its folders. Gives the cluster's clock.
Query<QDateTime> checkJobQuery(const JobPlaces &places, bool prepare);

} // namespace cloister::machine
