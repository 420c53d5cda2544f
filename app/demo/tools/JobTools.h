#pragma once

#include "demo/state/Simulation.h"

namespace cloister::demo {

// The scripts that look into jobs.
Output jobLogs(Simulation &simulation, const Command &command);
Output batchScript(Simulation &simulation, const Command &command);
Output checkJob(Simulation &simulation, const Command &command);
Output findNotebook(Simulation &simulation, const Command &command);

} // namespace cloister::demo
