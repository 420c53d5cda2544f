#pragma once

#include "schedulers/SchedulerType.h"

namespace cloister {

// A host with no scheduler: it is the only node, and there are no jobs.
class HostScheduler : public Scheduler
{
public:
    using Scheduler::Scheduler;

    static SchedulerType type();

    Capabilities capabilities() const override { return {}; }
    Async<QList<Node>> fetchNodes(QObject *context) override;
};

} // namespace cloister
