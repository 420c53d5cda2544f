#pragma once

#include "demo/state/Simulation.h"

// The simulated mounts and their quotas.
namespace cloister::demo {

// Cloister's scripts.
Output existingFolders(Simulation &simulation, const Command &command);
Output probeStorage(Simulation &simulation, const Command &command);

// The tools, for a person. Paths are full.
Output quota(Simulation &simulation, const Command &command);
Output lfs(Simulation &simulation, const Command &command);
QString diskFree(const Simulation &simulation, const QStringList &paths, bool isHuman);

// As du -h and ls -h put it: 4.2G.
QString humanSize(Bytes bytes);

} // namespace cloister::demo
