#pragma once

#include "base/Json.h"
#include "model/ClassFacts.h"

// Who in a reservation is doing what, for their trainer.
namespace cloister {

struct Attendee
{
    // In the order that they are shown. Hidden is for one whose jobs Slurm does not show.
    enum class State { Failed, Waiting, NotStarted, Running, Finished, Hidden };

    QString user;
    State state = State::NotStarted;
    bool needsHelp = false;
    QString brief;               // "ran out of memory"
    QString advice;              // What the trainer can do about it, as sentences
    std::optional<ClassJob> job; // The one that tells most
    int jobCount = 0;
};

struct Attendance
{
    QList<Attendee> learners; // Trouble first
    QStringList caveats;      // What is missing, and why

    int count(Attendee::State state) const { return int(std::ranges::count(learners, state, &Attendee::state)); }
};

// What PrivateData keeps from this user, in this reservation.
struct HiddenClassData
{
    bool queue = false;
    bool history = false;
    bool members = false;

    static HiddenClassData of(const ClassFacts &facts);
};

// Jobs that ended before this belong to an earlier lesson.
QDateTime lessonStart(const Reservation &reservation, const QDateTime &now);

// The one that `user` is likeliest to teach in. Nothing if all are for maintenance.
std::optional<Reservation> likeliestReservation(const QList<Reservation> &reservations, const QString &user);

Attendance takeAttendance(const ClassFacts &facts, const QDateTime &now);
// Why there is no reservation to show.
Failure noReservation(const ClassFacts &facts);

QString stateText(Attendee::State state);
QString keyword(Attendee::State state);
QList<Attendee::State> learnerStates();
Json toJson(const Attendance &attendance);

} // namespace cloister
