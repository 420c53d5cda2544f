#pragma once

#include "demo/state/Simulation.h"

namespace cloister::demo {

// The `demo` program: it tells the scenario, the speed and the seed, changes them, and resets.
Output demoCommand(Simulation &simulation, const Command &command);

} // namespace cloister::demo
