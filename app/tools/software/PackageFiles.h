#pragma once

#include "model/Environment.h"

namespace cloister {

// An environment.yml, a requirements.txt or the output of `conda list --export`, told apart by name and content.
Result<PackageList> readPackageFile(const QString &text, const QString &fileName);

// What was asked for, pinned to the versions that it got, with nothing that belongs to one architecture.
PackageList packageListOf(const Environment &environment, const QList<Package> &packages);
QString environmentYaml(const PackageList &list);

} // namespace cloister
