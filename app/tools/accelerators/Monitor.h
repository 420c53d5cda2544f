#pragma once

#include "base/Command.h"
#include "model/Job.h"
#include "model/Sample.h"
#include "model/Site.h"

// The commands and the output of resources/scripts/gpu-monitor.sh.
namespace cloister::monitor {

inline constexpr QByteArrayView sampleRequest = "sample\n";
inline constexpr QByteArrayView heartbeat = "\n";

// To be run as a step of the job, whose variables name its devices.
Command inJobStep(const Job &job, const IpuRules &ipu);
Command overSsh(const Job &job, const QString &node, const QList<int> &indices, const IpuRules &ipu = {});
Command onThisHost(const IpuRules &ipu = {});

// The error of a node that has no vendor's tool.
QString noToolsText();

// How many nodes end a round in these whole lines.
int countEndings(const QByteArray &lines);

// Reads a whole round, and keeps only the job's own devices.
// `allocated` gives their indices by node, for the kinds of device that Slurm sets no variable for.
Readings parseRound(const QString &lines, const QHash<QString, QList<int>> &allocated = {});

} // namespace cloister::monitor
