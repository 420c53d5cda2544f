#include "cluster/PollPlan.h"

#include "cluster/SlurmBackend.h"
#include "cluster/kubernetes/Session.h"

namespace cloister {

void planIntervals(Cluster &cluster)
{
    const Seconds often = cluster.pollInterval();
    const Seconds seldom = std::max<Seconds>(10min, often);
    const Seconds rest = cluster.policy().shortestInterval;
    const auto plan = [&cluster](std::initializer_list<Feed *> feeds, Seconds interval, Seconds leastRest) {
        for (Feed *feed : feeds) {
            feed->setInterval(interval, leastRest);
            feed->setOnline(cluster.isOnline());
        }
    };
    plan({&cluster.nodes(), &cluster.myJobs(), &cluster.allJobs()}, often, rest);
    // With no scheduler, each poll of the nodes fetches these already.
    plan({&cluster.hostLoad(), &cluster.ipuPod()}, cluster.scheduler() == Site::Scheduler::None ? 0s : often, rest);
    plan({&cluster.partitions(), &cluster.fairShares(), &cluster.history()}, seldom, rest);
    plan({&cluster.associations(), &cluster.qos(), &cluster.modules(), &cluster.sdks(), &cluster.environments()}, 0s,
         0s);
    if (kube::Session *session = cluster.kubernetes()) {
        plan({&session->storage()}, often, rest);
        plan({&session->platform()}, seldom, rest);
        plan({&session->projects()}, 0s, 0s);
    }
}

// One command is several requests: scontrol and squeue also load the partitions. LivePolitenessTest counts them.
void planRequests(Cluster &cluster)
{
    if (cluster.site().isSimulated())
        return;
    const bool isSlurm = cluster.scheduler() == Site::Scheduler::Slurm;
    const auto costs = [&](Feed &feed, int requests) { cluster.budget().setRequests(feed, isSlurm ? requests : 0); };
    costs(cluster.nodes(), 2);
    costs(cluster.myJobs(), cluster.slurm().mayBeFederated() ? 3 : 2);
    costs(cluster.allJobs(), 2);
    costs(cluster.partitions(), 1);
    costs(cluster.fairShares(), 1);
}

void pollWith(Cluster &cluster, Feed &feed, Seconds shortestInterval, int requests)
{
    const auto follow = [&cluster, &feed, shortestInterval] {
        feed.setInterval(std::max(shortestInterval, cluster.pollInterval()), cluster.policy().shortestInterval);
        feed.setOnline(cluster.isOnline());
    };
    if (!cluster.site().isSimulated())
        cluster.budget().setRequests(feed, requests);
    follow();
    QObject::connect(&cluster, &Cluster::stateChanged, &feed, follow);
}

} // namespace cloister
