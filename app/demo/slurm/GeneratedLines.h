#pragma once

#include <QString>

namespace cloister::demo {

// The demo's shell has no arrays, loops or functions. This turns the lines that Cloister writes for a sweep, torchrun
// and restarts into plain ones that do the same for that task.
QString withPlainLines(QString script, int task);

} // namespace cloister::demo
