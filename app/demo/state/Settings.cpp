#include "demo/state/Settings.h"

#include "base/Text.h"
#include "demo/common/Options.h"
#include "demo/common/ToolErrors.h"

namespace cloister::demo {

namespace {

QString settingsProblem(const Options &options, const QStringList &scenarios)
{
    if (!options.rest.isEmpty())
        return u"give options, not '%1'. Try: demo --scenario %2"_s.arg(options.rest.first(), scenarios.last());
    if (options.has("scenario") && !scenarios.contains(options["scenario"]))
        return Tr::tr("This site has no scenario “%1”. It has: %2.").arg(options["scenario"], scenarios.join(", "_L1));
    for (const auto &[name, most] : {std::pair(u"speed"_s, 600), std::pair(u"seed"_s, 999'999)}) {
        if (const int value = options[name].toInt(); options.has(name) && (value < 1 || value > most))
            return Tr::tr("--%1 takes a whole number from 1 to %2.").arg(name).arg(most);
    }
    return {};
}

} // namespace

SettingsChange changeSettings(SimSettings &settings, const QStringList &arguments, const QStringList &scenarios)
{
    const Options options = Options::parse("demo", arguments, "scenario= speed= seed= reset");
    if (options.answer)
        return {*options.answer};
    if (const QString problem = settingsProblem(options, scenarios); !problem.isEmpty())
        return {toolError("demo", problem, 2)};

    const bool resets = options.has("reset") || options.has("seed");
    settings.scenario = options.values.value("scenario", resets ? normalScenario : settings.scenario);
    settings.speed = parseInt(options["speed"]).value_or(settings.speed);
    settings.seed = parseInt(options["seed"]).value_or(settings.seed);
    settings.changes += arguments.isEmpty() ? 0 : 1;
    settings.resets += resets ? 1 : 0;
    return {
        {u"scenario: %1\nspeed: %2\nseed: %3\nscenarios: %4\n"_s.arg(
            settings.scenario, QString::number(settings.speed), QString::number(settings.seed), scenarios.join(u' '))},
        resets,
        options.has("scenario")};
}

} // namespace cloister::demo
