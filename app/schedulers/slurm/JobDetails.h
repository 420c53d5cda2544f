#pragma once

#include "base/Command.h"
#include "model/Job.h"

#include <QMap>

namespace cloister::slurm {

// What `scontrol -d show job` knows beyond squeue.
struct JobDetails
{
    Job job;
    QMap<QString, QList<int>> gpuIndices; // By node
    QString dependency;                   // The conditions that are not met yet
};

Result<QList<JobDetails>> parseJobDetails(const QString &text);
Query<JobDetails> jobDetailsQuery(const Job &job);

} // namespace cloister::slurm
