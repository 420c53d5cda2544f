#pragma once

#include "model/Reservation.h"
#include "model/Workshop.h"

namespace cloister {

// A sentence: when it begins and ends, on this computer's clock.
QString scheduleText(const Reservation &reservation, const QDateTime &now);
// A sentence, or nothing if there are no caps.
QString capsText(const Workshop::Caps &caps);

} // namespace cloister
