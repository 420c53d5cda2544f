#pragma once

#include "base/Result.h"
#include "model/Job.h"
#include "model/Node.h"

#include <QObject>

namespace cloister {

// What knows a site's nodes and jobs: Slurm, Kubernetes, or the host itself.
class Backend
{
public:
    Backend() = default;
    virtual ~Backend() = default;
    Q_DISABLE_COPY_MOVE(Backend)

    virtual void fetchNodes(QObject *context, const Callback<QList<Node>> &done) = 0;
    virtual void fetchMyJobs(QObject *context, const Callback<QList<Job>> &done) = 0;
    virtual void fetchAllJobs(QObject *context, const Callback<QList<Job>> &done) = 0;
};

} // namespace cloister
