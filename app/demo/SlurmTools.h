#pragma once

#include "demo/Simulation.h"
#include "demo/Words.h"

namespace cloister::demo {

// Slurm's tools, printing in their real formats.

Output scontrol(Simulation &simulation, const Command &command);
Output squeue(Simulation &simulation, const Command &command);
Output sinfo(Simulation &simulation, const Command &command);
Output sacctmgr(Simulation &simulation, const Command &command);
Output sbatch(Simulation &simulation, const Command &command);
Output scancel(Simulation &simulation, const Command &command);

// The job that sbatch's or srun's options ask for.
SimJob requestedJob(const Options &options);

} // namespace cloister::demo
