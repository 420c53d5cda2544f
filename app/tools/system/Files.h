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

// The end of a file, and then with `follow` whatever is added to it.
Command readLogCommand(const QString &path, bool follow);

} // namespace cloister::machine
