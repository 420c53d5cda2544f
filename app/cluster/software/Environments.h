#pragma once

#include "cluster/session/Session.h"
#include "model/Environment.h"
#include "tools/software/EnvironmentScript.h"
#include "tools/software/Maintenance.h"
#include "tools/software/PackageFiles.h"

namespace cloister {

inline constexpr Bytes largestPackageFile = MiB;
// A file on this computer.
Result<PackageList> openPackageFile(const QString &path);
// A file on the cluster.
Async<PackageList> openPackageFile(Session &session, QString path, QObject *context);

Async<QList<Package>> listPackages(Session &session, const QString &prefix, QObject *context);

// A short job that shows whether the framework among `packages` sees a GPU. Nothing if there is none, or no such
// partition.
std::optional<JobForm> gpuTestJob(const Environment &environment, const QStringList &packages, const Choices &choices);

Async<void> applyChange(Session &session, const ProposedChange &change, QObject *context);

} // namespace cloister
