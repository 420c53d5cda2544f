#pragma once

#include "demo/state/Simulation.h"

// The simulated conda environments and their packages.
namespace cloister::demo {

// Where the site's conda keeps its own start-up script, and new environments.
QString condaProfile(const Simulation &simulation);
QString environmentsFolder(const Simulation &simulation);

// What every environment has, and what was asked for in this one, as specifications.
QStringList basePackages();
QStringList packagesIn(const Simulation &simulation, const QString &prefix);
QString versionOf(const QString &specification);

// Makes the environment if need be.
void addPackages(Simulation &simulation, const QString &prefix, const QStringList &packages);
void removePackages(Simulation &simulation, const QString &prefix, const QStringList &names);
void removeEnvironment(Simulation &simulation, const QString &prefix);

// Turns the builds whose time is up into environments.
void finishBuilds(Simulation &simulation);

} // namespace cloister::demo
