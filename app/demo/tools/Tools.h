#pragma once

#include "demo/state/Simulation.h"
#include "demo/tools/VendorTools.h"

// What a simulated site answers to Cloister's scripts, and to the tools that a person types.
namespace cloister::demo {

// Answers a command that ends at once, by its program's or script's name. Nothing if the demo does not know it.
std::optional<Output> answer(Simulation &simulation, const Command &command);

QStringList siteModules();

// All of a node's GPUs, as busy as `job` keeps them, or with none as a shared host's are.
SimDevices gpusOf(const Simulation &simulation, const QString &node, const SimJob *job);

// The scripts that look into jobs.
Output jobLogs(Simulation &simulation, const Command &command);
Output batchScript(Simulation &simulation, const Command &command);
Output checkJob(Simulation &simulation, const Command &command);

// The scripts that read and search logs.
Output logPiece(Simulation &simulation, const Command &command);
Output searchLog(Simulation &simulation, const Command &command);
Output sampleLog(Simulation &simulation, const Command &command);
Output endsOfLogs(Simulation &simulation, const Command &command);

// The scripts that look at the demo's files, or change them.

Output readFile(Simulation &simulation, const Command &command);
Output listFiles(Simulation &simulation, const Command &command);
Output openFile(Simulation &simulation, const Command &command);
Output saveEditedFile(Simulation &simulation, const Command &command);
Output changeFiles(Simulation &simulation, const Command &command);
Output courseFiles(Simulation &simulation, const Command &command);
Output measureFolder(Simulation &simulation, const Command &command);
Output changeCache(Simulation &simulation, const Command &command);

// The scripts that list, check, build and remove environments.
Output listEnvironments(Simulation &simulation, const Command &command);
Output listPackages(Simulation &simulation, const Command &command);
Output solveEnvironment(Simulation &simulation, const Command &command);
Output startBuild(Simulation &simulation, const Command &command);
Output cancelBuild(Simulation &simulation, const Command &command);
Output deleteEnvironment(Simulation &simulation, const Command &command);

// The scripts that list, check and install Poplar SDKs.
// An SDK is a folder of Simulation::files that holds a file named enable.
Output listSdks(Simulation &simulation, const Command &command);
Output enablePoplar(Simulation &simulation, const Command &command);
Output probePoplar(Simulation &simulation, const Command &command);
Output installPoplar(Simulation &simulation, const Command &command);

// What popc --version prints.
QString popcVersionText(const QString &version);

// The files of an SDK in `folder`, with an environment for `framework` unless that is empty.
QList<SimFile> sdkFiles(const QString &folder, const QString &framework);

// The scripts that find and measure the simulated mounts.
Output existingFolders(Simulation &simulation, const Command &command);
Output probeStorage(Simulation &simulation, const Command &command);

// The tools, for a person. Paths are full.
Output quota(Simulation &simulation, const Command &command);
Output lfs(Simulation &simulation, const Command &command);
QString diskFree(const Simulation &simulation, const QStringList &paths, bool isHuman);

// As du -h and ls -h put it: 4.2G.
QString humanSize(Bytes bytes);

// The simulated POD16: three partitions on four IPU-Machines, as Graphcore's tools print them.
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
