#pragma once

#include "base/Command.h"

// The `demo` program, as far as it is the same on every simulated site.
namespace cloister::demo {

inline const QString normalScenario = QStringLiteral("normal");

struct SimSettings
{
    QString scenario = normalScenario;
    int speed = 1;
    int seed = 1;
    // These count up, so that a watcher also hears of a change that leaves the rest as it was.
    int changes = 0;
    int resets = 0;
};

// What the simulation has to do after its settings were changed.
struct SettingsChange
{
    Output output;
    bool resets = false;
    bool appliesScenario = false;
};

// Changes nothing unless all of `arguments` are good.
SettingsChange changeSettings(SimSettings &settings, const QStringList &arguments, const QStringList &scenarios);

} // namespace cloister::demo
