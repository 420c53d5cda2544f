#pragma once

#include "cluster/Cluster.h"
#include "model/Environment.h"
#include "tools/software/EnvironmentScript.h"
#include "tools/software/Maintenance.h"
#include "tools/software/PackageFiles.h"

namespace cloister {

inline constexpr Bytes largestPackageFile = MiB;
// A file on this computer.
Result<PackageList> openPackageFile(const QString &path);
// A file on the cluster.
void openPackageFile(Cluster &cluster, const QString &path, QObject *context, const Callback<PackageList> &done);

void listPackages(Cluster &cluster, const QString &prefix, QObject *context, const Callback<QList<Package>> &done);

// A short job that shows whether the framework among `packages` sees a GPU. Nothing if there is none, or no such
// partition.
std::optional<JobForm> gpuTestJob(const Environment &environment, const QStringList &packages, const Choices &choices);

void applyChange(Cluster &cluster, const ProposedChange &change, QObject *context, const Callback<void> &done);

} // namespace cloister
