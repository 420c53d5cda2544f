#pragma once

#include "demo/state/Simulation.h"

namespace cloister::demo {

// The scripts that list, check, build and remove environments.
Output listEnvironments(Simulation &simulation, const Command &command);
Output listPackages(Simulation &simulation, const Command &command);
Output solveEnvironment(Simulation &simulation, const Command &command);
Output startBuild(Simulation &simulation, const Command &command);
Output cancelBuild(Simulation &simulation, const Command &command);
Output deleteEnvironment(Simulation &simulation, const Command &command);

} // namespace cloister::demo
