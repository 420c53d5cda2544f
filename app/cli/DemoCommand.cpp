#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/simulation/DemoControls.h"

namespace cloister::cli {

int run(const ControlDemo &request, const Sites &sites)
{
    // Before connecting, so that a real site is never logged in to for nothing.
    if (const auto site = sites.resolve(request.site); site && !site->isSimulated())
        return printFailure({"demo", Tr::tr("%1 is not a simulated site. Try: cloister demo demo").arg(site->name)});
    const auto cluster = openCluster(sites, request.site);
    if (!cluster)
        return printFailure(cluster.error());
    const auto settings =
        resultOf(changeDemo(**cluster, {request.scenario, request.speed, request.seed, request.reset}, qApp));
    if (!settings)
        return printFailure(settings.error());
    if (request.json) {
        printJson({{"scenario", settings->scenario},
                   {"speed", settings->speed},
                   {"seed", settings->seed},
                   {"scenarios", settings->scenarios}});
        return Done;
    }
    QList<QStringList> rows{{Tr::tr("SCENARIO"), Tr::tr("WHAT IT SHOWS")}};
    for (const QString &name : settings->scenarios)
        rows << QStringList{name, demoScenarioSummary(name)};
    printResult(
        Tr::tr("Scenario %1, speed %2, seed %3").arg(settings->scenario).arg(settings->speed).arg(settings->seed)
        + "\n\n"_L1 + formatTable(rows));
    return Done;
}

} // namespace cloister::cli
