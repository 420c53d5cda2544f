#pragma once

#include "widgets/window/Dashboard.h"

namespace cloister {

// Calls `leave` at once if nothing would be left behind or lost. Otherwise it asks first, and offers to release jobs.
void askToLeave(Dashboard &dashboard, const QString &siteLabel, const std::function<void()> &leave);

bool wouldAskToLeave(const Dashboard &dashboard);

} // namespace cloister
