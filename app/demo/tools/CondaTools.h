#pragma once

#include "demo/Simulation.h"

namespace cloister::demo {

// The scripts that list, check, build and remove environments.
Output listEnvironments(Simulation &simulation, const Command &command);
Output listPackages(Simulation &simulation, const Command &command);
Output solveEnvironment(Simulation &simulation, const Command &command);
Output startBuild(Simulation &simulation, const Command &command);
Output cancelBuild(Simulation &simulation, const Command &command);
Output deleteEnvironment(Simulation &simulation, const Command &command);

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
