#pragma once

#include "demo/state/Simulation.h"

namespace cloister::demo {

// The scripts that look at the demo's files, or change them.

Output readFile(Simulation &simulation, const Command &command);
Output listFiles(Simulation &simulation, const Command &command);
Output measureFolder(Simulation &simulation, const Command &command);
Output changeCache(Simulation &simulation, const Command &command);

} // namespace cloister::demo
