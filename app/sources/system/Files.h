#pragma once

#include "model/Command.h"
#include "model/Forms.h"

namespace cloister::machine {

inline constexpr Bytes largestTextFile = MiB;

// The text of a small file on the cluster.
Query<QString> readFileQuery(const QString &path);

// Checks the places that a job needs, and with `prepare` makes its folders. Gives the cluster's clock.
Query<QDateTime> checkJobQuery(const JobPlaces &places, bool prepare);

} // namespace cloister::machine
