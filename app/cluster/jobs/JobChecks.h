#pragma once

#include "cluster/session/Session.h"

namespace cloister {

// Asks the cluster whether the job's places are there and Slurm would take it, and gives its likely start.
// It changes nothing. A refusal names its field where it can.
Async<QDateTime> checkJob(Session &session, JobForm form, JobPlan plan, QObject *context);

struct StartEstimate
{
    QString partition;
    QString model; // Of its GPUs
    Result<QDateTime> start;

    QString text() const; // "T4 in infer: now"
};

// Asks about each partition that the request fits, one after another. The soonest comes first.
Task<QList<StartEstimate>> compareStarts(Session &session, JobForm form, Choices choices, QObject *context);

} // namespace cloister
