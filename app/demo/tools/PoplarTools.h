#pragma once

#include "demo/state/Simulation.h"

namespace cloister::demo {

// The scripts that list, check and install Poplar SDKs. Nothing for any other command.
// An SDK is a folder of Simulation::files that holds a file named enable.
std::optional<Output> answerPoplar(Simulation &simulation, const Command &command);

// What popc --version prints.
QString popcVersionText(const QString &version);

// The files of an SDK in `folder`, with an environment for `framework` unless that is empty.
QList<SimFile> sdkFiles(const QString &folder, const QString &framework);

} // namespace cloister::demo
