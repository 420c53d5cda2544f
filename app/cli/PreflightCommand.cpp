#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/workshop/Preflight.h"

namespace cloister::cli {

int run(const RunPreflight &request, const Sites &sites)
{
    const auto site = sites.resolve(request.site);
    if (!site)
        return printFailure(site.error());
    Cluster cluster(*site, sites);
    Preflight preflight(cluster);
    preflight.start(promptOnTerminal);
    waitUntil([&preflight] { return preflight.isFinished(); });
    if (request.json)
        printJson(toJson(preflight.report()));
    else
        printResult(preflight.report().text());
    if (site->workshop && !site->workshop->contact.isEmpty())
        printNote(Tr::tr("Send this result to %1").arg(site->workshop->contact));
    return preflight.report().isReady() ? Done : Failed;
}

} // namespace cloister::cli
