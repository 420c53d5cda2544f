#pragma once

#include "cluster/session/Session.h"
#include "model/ClassFacts.h"

namespace cloister {

// Follows the people in one reservation. A poll asks the controller for the reservations and the queue, and accounting
// only now and then.
class ClassWatch : public FeedOf<ClassFacts>
{
public:
    // It starts with the pack's reservation, or else the likeliest.
    explicit ClassWatch(Session &session);

    void choose(const QString &reservation);

private:
    Async<ClassFacts> gather();
    ClassFacts startingFacts(const QList<Reservation> &all) const;
    Task<> addMembers(ClassFacts &facts, Reservation reservation);
    Task<> addHistory(ClassFacts &facts, Reservation reservation);
    bool showsOthers(const QList<ClassJob> &jobs) const;

    Session &m_session;
    QString m_wanted;
    std::optional<Privacy> m_privacy; // Asked once
};

} // namespace cloister
