#include "cluster/software/Sdks.h"

#include "base/Text.h"

namespace cloister {

bool isKnownToHaveIpus(const Cluster &cluster)
{
    const Site &site = cluster.site();
    // A site file may also list a POD that is a host apart, with a login of its own.
    const auto nodeHasIpus = [&cluster](const Node &node) {
        return (node.isScheduled() || cluster.isConnectedTo(node))
               && std::ranges::count(node.accelerators, Accelerator::Kind::Ipu, &Accelerator::kind) > 0;
    };
    const auto asksForIpus = [](const SitePartition &rules) { return rules.ipuRequest || rules.ipusPerNode; };
    return cluster.identity().reachesIpus || !(site.ipu.sdkFolder + site.ipu.vipuHost).isEmpty()
           || std::ranges::any_of(site.partitions, asksForIpus)
           || std::ranges::any_of(cluster.knownNodes(), nodeHasIpus);
}

bool mayHaveIpus(const Cluster &cluster)
{
    const Site &site = cluster.site();
    return isKnownToHaveIpus(cluster) || (!site.isKubernetes() && (!site.hasFile || !takesJobs(cluster)));
}

bool takesJobs(const Cluster &cluster)
{
    return cluster.identity().hasSlurm
           && cluster.site().scheduler.value_or(Site::Scheduler::Slurm) == Site::Scheduler::Slurm;
}

TerminalPlace sdkTerminal(const Cluster &cluster, const PoplarSdk &sdk, const QString &framework)
{
    return {framework.isEmpty() ? sdk.title() : Tr::tr("%1 with %2").arg(sdk.title(), frameworkTitle(framework)),
            sdkShell(sdk.path, framework, cluster.identity())};
}

Result<QString> findSdk(const QString &typed, const Choices &choices)
{
    if (typed.isEmpty() || typed.contains(u'/'))
        return typed;
    QStringList matches;
    QStringList all;
    for (const PoplarSdk &sdk : choices.sdks) {
        all << sdk.path;
        if (sdk.name() == typed || (sdk.build.version + u'.').startsWith(typed + u'.'))
            matches << sdk.path;
    }
    if (matches.size() == 1)
        return matches.first();
    return fail({.source = "sdk",
                 .message = (matches.isEmpty() ? Tr::tr("No Poplar SDK “%1” is known here.")
                                               : Tr::tr("“%1” fits several Poplar SDKs."))
                                .arg(typed),
                 .detail = (matches.isEmpty() ? all : matches).join(u'\n'),
                 .advice = Tr::tr("Give the full path of its folder.")});
}

} // namespace cloister
