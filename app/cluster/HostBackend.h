#pragma once

#include "cluster/Backend.h"
#include "cluster/feeds/Fetching.h"

namespace cloister {

class Cluster;

// A host with no scheduler: it is the only node, and there are no jobs.
class HostBackend : public Backend
{
public:
    explicit HostBackend(Cluster &cluster);

    void fetchNodes(QObject *context, const Callback<QList<Node>> &done) override;
    void fetchMyJobs(QObject *context, const Callback<QList<Job>> &done) override { answerSoon(context, done); }
    void fetchAllJobs(QObject *context, const Callback<QList<Job>> &done) override { answerSoon(context, done); }

private:
    Cluster &m_cluster;
};

} // namespace cloister
