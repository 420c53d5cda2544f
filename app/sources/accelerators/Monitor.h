#pragma once

#include "model/Command.h"
#include "model/Job.h"
#include "model/Sample.h"

#include <QVersionNumber>

// The commands and the output of resources/scripts/gpu-monitor.sh.
namespace cloister::monitor {

inline constexpr QByteArrayView sampleRequest = "sample\n";
inline constexpr QByteArrayView heartbeat = "\n";

// Before 22.05 an overlapping step holds its GPUs against the job's own steps.
bool canOverlap(const QVersionNumber &slurmVersion);

Command inJob(const Job &job);
Command overSsh(const Job &job, const QString &node, const QList<int> &gpuIndices);
Command onThisHost();

struct Report
{
    Readings readings;
    int nodesDone = 0;
};

// Reads whole lines, and keeps only the job's own GPUs.
Report parseReport(const QString &lines);

} // namespace cloister::monitor
