#pragma once

#include "base/Command.h"
#include "model/Files.h"
#include "model/Forms.h"

namespace cloister::machine {

inline constexpr Bytes largestTextFile = MiB;

// A small file on the cluster: as it is saved, and as text.
Query<QByteArray> readBytesQuery(const QString &path);
Query<QString> readFileQuery(const QString &path);

struct PlacesReport
{
    QDateTime clock;     // The cluster's
    QStringList made;    // The new folders, each before those inside it
    QStringList lacking; // Those of `otherFolders` that cannot be made
};

// Checks the places that a job needs, and with `prepare` makes its folders.
Query<PlacesReport> checkJobQuery(const JobPlaces &places, bool prepare);
// Removes those of a report's new folders that are still empty.
Query<void> removeMadeFoldersQuery(const PlacesReport &report);

} // namespace cloister::machine
