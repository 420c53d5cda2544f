#pragma once

#include "demo/Simulation.h"

namespace cloister::demo {

// Answers a command that ends at once, by its program's or script's name. Nothing if the demo does not know it.
std::optional<Output> answer(Simulation &simulation, const Command &command);

// One line of nvidia-smi's CSV. `load` is how busy the GPU is kept, in per cent.
QString gpuRow(const QString &node, int index, int load, qint64 time);

// How busy a login or visualisation node's own GPU is.
int hostGpuLoad(const QString &node, int index);

} // namespace cloister::demo
