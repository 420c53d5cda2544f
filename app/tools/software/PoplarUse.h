#pragma once

#include "model/Forms.h"

// Using an SDK that is installed.
namespace cloister {

inline constexpr QLatin1StringView ipuSensorsLine("export GCDA_MONITOR=1 # Lets the IPUs' sensors be read\n");

// Where an SDK keeps a framework's Python environment.
QString frameworkFolder(const QString &sdk, const QString &framework);

// The one that a job gets. Empty for none.
QString frameworkOf(const JobForm &form, const Choices &choices);

// The lines that enable an SDK of either layout, and its environment for `framework` unless that is empty.
QString sdkActivation(const QString &sdk, const QString &framework, const Identity &identity);

// An interactive shell that has run those lines.
Command sdkShell(const QString &sdk, const QString &framework, const Identity &identity);

} // namespace cloister
