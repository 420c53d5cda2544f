#pragma once

#include "cluster/Cluster.h"

namespace cloister {

// Asks the cluster whether the job's places are there and Slurm would take it, and gives its likely start.
// It changes nothing. A refusal names its field where it can.
void checkJob(Cluster &cluster, const JobForm &form, QObject *context, const Callback<QDateTime> &done);

struct StartEstimate
{
    QString partition;
    QString model; // Of its GPUs
    Result<QDateTime> start;

    QString text() const; // "T4 in infer: now"
};

// Asks about each partition that the request fits, one after another. The soonest comes first.
void compareStarts(Cluster &cluster, const JobForm &form, QObject *context,
                   const std::function<void(const QList<StartEstimate> &)> &done);

} // namespace cloister
