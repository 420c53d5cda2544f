#pragma once

#include "demo/state/Simulation.h"

namespace cloister::demo {

// A course of thirty, in a reservation on teaching nodes of their own. It is a function of the time, and keeps no
// state.

// Nothing unless the command is one that the class view or the pre-flight check runs.
std::optional<Output> answerCourse(Simulation &simulation, const Command &command);

// Each by name, with the lines that scontrol prints.
QList<std::pair<QString, QStringList>> reservationRecords(const Simulation &simulation, const Command &command);
// The seconds until it begins. Nothing if there is no such reservation.
std::optional<qint64> waitForReservation(const Simulation &simulation, const QString &name);

} // namespace cloister::demo
