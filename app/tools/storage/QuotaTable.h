#pragma once

#include "model/Quota.h"

namespace cloister::storage {

// What `lfs quota` and `quota` print alike.

// Where a grace period is cut off, so that it cannot overflow a date.
inline constexpr Seconds longestGrace = std::chrono::years(1000);

// Reads a title such as "Disk quotas for grp lab (gid 7):" into the scope and owner of the rows below it.
bool readQuotaTitle(const QString &line, Quota &quota);

// Used, soft and hard, where a limit of 0 is none. Ignores the * of "over" and the [] of "unreliable".
std::optional<Usage> readSpace(const QStringList &values);
std::optional<Usage> readFiles(const QStringList &values);

} // namespace cloister::storage
