#pragma once

#include "cluster/session/Session.h"

namespace cloister {

// The cluster's reservations.
class ReservationWatch : public FeedOf<QList<Reservation>>
{
public:
    explicit ReservationWatch(Session &session)
        : FeedOf([&session](QObject *context) { return session.scheduler().fetchReservations(context); })
    {
        session.poll(*this, Session::Polling::Seldom, &PollCosts::reservations);
    }
};

} // namespace cloister
