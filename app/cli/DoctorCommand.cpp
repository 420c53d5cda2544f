#include "cli/Commands.h"

#include "cli/Console.h"
#include "cluster/StorageWatch.h"
#include "cluster/Wording.h"
#include "model/Text.h"

namespace cloister::cli {

namespace {

void reportStep(const QString &step, const std::optional<Failure> &failure, const QString &finding)
{
    const QString text = failure ? failure->text() : finding;
    printResult(u"%1  %2  %3"_s.arg(failure ? Tr::tr("FAILS") : Tr::tr("works"), step.leftJustified(12),
                                    QString(text).replace(u'\n', u'\n' + QString(21, u' '))));
}

template<typename T>
void reportList(const QString &step, const FeedOf<QList<T>> &feed)
{
    reportStep(step, feed.failure(), Tr::tr("%1 found").arg(feed.value().size()));
}

} // namespace

int run(const RunDoctor &request, const Sites &sites)
{
    for (const Failure &problem : sites.problems())
        reportStep(Tr::tr("Stored files"), problem, {});
    const auto opened = openCluster(sites, request.site);
    if (!opened) {
        reportStep(Tr::tr("Login"), opened.error(), {});
        return Failed;
    }
    Cluster &cluster = **opened;
    const Identity &identity = cluster.identity();
    const Site &site = cluster.site();
    reportStep(Tr::tr("Login"), {}, Tr::tr("%1 on %2 (%3)").arg(identity.user, identity.hostName, identity.arch));
    const QString siteName = site.isSimulated() ? Tr::tr("%1 (simulated)").arg(site.name) : site.name;
    reportStep(Tr::tr("Site"), {},
               site.hasFile ? siteName : Tr::tr("no site file matches, so storage is looked for in the usual places"));

    StorageWatch storage(cluster);
    fetch({&cluster.nodes(), &cluster.partitions(), &cluster.myJobs(), &cluster.associations(), &cluster.hostLoad(),
           &storage});
    fetch({&cluster.environments()});
    reportStep(Tr::tr("Slurm"), identity.hasSlurm ? std::nullopt : cluster.nodes().failure(),
               Tr::tr("version %1").arg(identity.slurmVersion.toString()));
    if (identity.hasSlurm) {
        reportList(Tr::tr("Nodes"), cluster.nodes());
        reportList(Tr::tr("Partitions"), cluster.partitions());
        reportList(Tr::tr("Your jobs"), cluster.myJobs());
        reportStep(Tr::tr("Accounts"), cluster.associations().failure(), cluster.choices().accounts().join(", "_L1));
    }
    for (const StorageArea &area : storage.areas()) {
        const Quota quota = area.quotas.value(0);
        reportStep(Tr::tr("Storage"), area.failure,
                   Tr::tr("%1: %2, by %3").arg(area.path, spaceText(quota.space), quota.tool));
    }
    reportStep(Tr::tr("This host"), cluster.hostLoad().failure(), loadText(cluster.hostLoad().value()));
    reportList(Tr::tr("Environments"), cluster.environments());
    return Done;
}

} // namespace cloister::cli
