#pragma once

#include "demo/state/Simulation.h"

// The simulated POD16: three partitions on four IPU-Machines, as Graphcore's tools print them.
namespace cloister::demo {

inline const QString podHost = QStringLiteral("pod16");

Simulation startingPod();

// The scripts whose answers differ from the cluster's. Nothing for any other.
std::optional<Output> answerPod(const Simulation &simulation, const Command &command);

// The sections of resources/scripts/accelerators.sh.
QString podSections(qint64 time);

QString vipuPartitions();
QString gcInfoList();
QString gcMonitor(qint64 time, bool allPartitions);

} // namespace cloister::demo
