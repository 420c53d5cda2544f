#include "schedulers/host/HostScheduler.h"

#include "schedulers/host/HostNode.h"

namespace cloister {

SchedulerType HostScheduler::type()
{
    return {.id = Site::noScheduler,
            .fits = [](const Site &, const Identity &, bool) { return true; },
            .make = makeScheduler<HostScheduler>};
}

Async<QList<Node>> HostScheduler::fetchNodes(QObject *context)
{
    const auto readings = co_await readHost(context);
    co_return readings.map(
        [this](const auto &host) { return withSiteNodes({hostAsNode(identity(), host.first, host.second)}); });
}

} // namespace cloister
