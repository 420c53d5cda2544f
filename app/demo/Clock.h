#pragma once

#include "demo/state/Simulation.h"

namespace cloister::demo {

// Plays what has happened by this real time. Also adds the starting jobs, the first time and after a long absence.
void advanceTo(Simulation &simulation, qint64 realMilliseconds);

} // namespace cloister::demo
