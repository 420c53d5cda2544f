#pragma once

#include "demo/state/Simulation.h"
#include "demo/tools/VendorTools.h"

namespace cloister::demo {

// Answers a command that ends at once, by its program's or script's name. Nothing if the demo does not know it.
std::optional<Output> answer(Simulation &simulation, const Command &command);

QStringList siteModules();

// All of a node's GPUs, as busy as `job` keeps them, or with none as a shared host's are.
SimDevices gpusOf(const Simulation &simulation, const QString &node, const SimJob *job);

} // namespace cloister::demo
