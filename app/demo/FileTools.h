#pragma once

#include "demo/Simulation.h"

namespace cloister::demo {

// The demo's files, and the scripts that look at or change them.

qint64 bytesUnder(const Simulation &simulation, const QString &folder);

Output listFiles(Simulation &simulation, const Command &command);
Output measureFolder(Simulation &simulation, const Command &command);
Output changeCache(Simulation &simulation, const Command &command);
Output upload(Simulation &simulation, const Command &command);
// What arrives is a note that says that the file is simulated.
Output download(Simulation &simulation, const Command &command);

} // namespace cloister::demo
