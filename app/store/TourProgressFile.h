#pragma once

#include "base/Result.h"
#include "model/Tour.h"

namespace cloister::store {

Result<ProgressByTour> loadTourProgress(const QString &siteKey);
// The progress in other walkthroughs stays.
Result<void> saveTourProgress(const QString &siteKey, const QString &tourId, const TourProgress &progress);

} // namespace cloister::store
