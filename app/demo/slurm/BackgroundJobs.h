#pragma once

#include "demo/state/Simulation.h"

// What is on the cluster before the user does anything, and what other people do there.
namespace cloister::demo {

// The user's first jobs, past and present, and a crowd of other people's.
void addStartingJobs(Simulation &simulation);
// Puts new jobs in the place of other people's present ones.
void replaceOthersJobs(Simulation &simulation);
// One tick's comings and goings.
void advanceOthersJobs(Simulation &simulation);

} // namespace cloister::demo
