#pragma once

#include "demo/state/SharedFile.h"
#include "demo/state/Simulation.h"

namespace cloister::demo {

// The simulation as it is now, shared through a file with every other copy of Cloister.
class SavedSimulation
{
public:
    // It is `start` until the file exists.
    explicit SavedSimulation(const QString &fileName, Simulation start = {});

    // Brings it up to date, lets `action` read or change it, and saves what changed.
    void visit(const std::function<void(Simulation &)> &action);

private:
    SharedFile m_file;
    Simulation m_simulation;
};

} // namespace cloister::demo
