#pragma once

#include "demo/state/Simulation.h"

namespace cloister::demo {

// Goes on with each batch script whose present program has ended, and then lets the scheduler end and start jobs.
void runDueJobs(Simulation &simulation);

} // namespace cloister::demo
