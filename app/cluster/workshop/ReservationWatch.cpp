#include "cluster/workshop/ReservationWatch.h"

#include "cluster/PollPlan.h"
#include "cluster/SlurmBackend.h"
#include "schedulers/slurm/Reservations.h"

namespace cloister {

ReservationWatch::ReservationWatch(Cluster &cluster)
    : FeedOf([&cluster](QObject *context, const Callback<QList<Reservation>> &done) {
        cluster.slurm().ask(slurm::reservationsQuery(), context, done);
    })
{
    pollWith(cluster, *this, 10min, 1);
}

} // namespace cloister
