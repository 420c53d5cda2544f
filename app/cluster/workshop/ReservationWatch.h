#pragma once

#include "cluster/session/SiteSession.h"

namespace cloister {

// The cluster's reservations.
class ReservationWatch : public FeedOf<QList<Reservation>>
{
public:
    explicit ReservationWatch(SiteSession &session)
        : FeedOf([&session](QObject *context) { return session.scheduler().fetchReservations(context); })
    {
        session.poll(*this, SiteSession::Polling::Seldom, &PollCosts::reservations);
    }
};

} // namespace cloister
