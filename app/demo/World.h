#pragma once

#include "demo/Simulation.h"

namespace cloister::demo {

// The simulation as it is now, shared through a file with every other copy of Cloister.
class World
{
public:
    // It is `start` until the file exists.
    explicit World(QString path, Simulation start = {});

    // Brings it up to date, lets `action` read or change it, and saves what changed.
    void visit(const std::function<void(Simulation &)> &action);

private:
    bool load();

    QString m_path;
    Simulation m_simulation;
    QByteArray m_saved;
};

} // namespace cloister::demo
