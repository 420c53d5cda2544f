#pragma once

#include "demo/Simulation.h"

namespace cloister::demo {

// The scripts that list, check, build and remove environments.
Output listEnvironments(Simulation &simulation, const Command &command);
Output listPackages(Simulation &simulation, const Command &command);
Output solveEnvironment(Simulation &simulation, const Command &command);
Output startBuild(Simulation &simulation, const Command &command);
Output cancelBuild(Simulation &simulation, const Command &command);
Output deleteEnvironment(Simulation &simulation, const Command &command);

// Turns the builds whose time is up into environments.
void finishBuilds(Simulation &simulation);

} // namespace cloister::demo
