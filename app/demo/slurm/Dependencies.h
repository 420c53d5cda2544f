#pragma once

#include "demo/state/Simulation.h"

namespace cloister::demo {

enum class DependencyState { Never, NotYet, Met }; // From worst to best

// Whether the job's --dependency is well formed, and names only jobs that exist.
bool hasValidDependency(const Simulation &simulation, const SimJob &job);

// A job with none has met it.
DependencyState dependencyState(const Simulation &simulation, const SimJob &job);

// What it still waits for, as squeue and scontrol put it.
QString describeDependency(const Simulation &simulation, const SimJob &job);

} // namespace cloister::demo
