#include "base/Text.h"
#include "cli/Commands.h"
#include "cluster/sites/SiteDiscovery.h"
#include "cluster/sites/SiteSharing.h"

namespace cloister::cli {

namespace {

ExitStatus saveDiscovered(SiteDraft draft, const QString &name)
{
    draft.setId(name);
    if (draft.wouldOverwrite()) {
        return printFailure({.source = "discover",
                             .message = Tr::tr("%1 exists already, and was left as it is.").arg(draft.savePath()),
                             .advice = Tr::tr("Choose another name, or delete that file first.")});
    }
    if (const auto saved = draft.save(); !saved)
        return printFailure(saved.error());
    printResult(draft.savePath());
    return Done;
}

} // namespace

int run(const DiscoverSite &request, Cluster &cluster)
{
    SiteDiscovery discovery(cluster);
    discovery.start();
    waitUntil([&discovery] { return discovery.isFinished(); });
    for (const Finding &finding : discovery.findings())
        printNote(finding.line());
    if (!cluster.isOnline())
        return Failed;

    const SiteDraft draft(discovery.site());
    if (!request.saveAs.isEmpty())
        return saveDiscovered(draft, request.saveAs);
    const auto shared = shareSite(draft, cluster.identity());
    if (!shared)
        return printFailure(shared.error());
    std::ranges::for_each(shared->notes, printNote);
    printResult(shared->text.trimmed());
    return Done;
}

} // namespace cloister::cli
