#pragma once

#include "cluster/Cluster.h"
#include "model/Reservation.h"

namespace cloister {

// The cluster's reservations. There are none without Slurm.
class ReservationWatch : public FeedOf<QList<Reservation>>
{
public:
    explicit ReservationWatch(Cluster &cluster);
};

} // namespace cloister
