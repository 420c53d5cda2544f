#pragma once

#include "base/Command.h"

namespace cloister {

// For a quick one, such as ssh-keygen, with no shell and no input. Blocks.
Output runLocalTool(const QString &program, const QStringList &arguments);

// Whether this is a node of a Slurm cluster. It starts no program.
bool hasLocalSlurm();

// Finder starts a program with a bare PATH, and with none of the settings in the user's shell files.
// This takes those that ssh and kubectl need from the user's shell.
void adoptShellEnvironment();

} // namespace cloister
