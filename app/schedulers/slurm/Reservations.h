#pragma once

#include "base/Command.h"
#include "model/Reservation.h"

namespace cloister::slurm {

Result<QList<Reservation>> parseReservations(const QString &text);
// Under PrivateData=reservations, Slurm lists only those that the user may use.
Query<QList<Reservation>> reservationsQuery();

} // namespace cloister::slurm
