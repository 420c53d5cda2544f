#pragma once

#include "model/Site.h"
#include "model/Snapshot.h"

namespace cloister::store {

// One file for each login, named by what is known of it before logging in.
QString snapshotPath(const Site &site);

Result<Snapshot> loadSnapshot(const QString &path);
// Keeps the fields that the overview shows. Nodes that differ only in name and load are written once.
Result<void> saveSnapshot(const QString &path, const Snapshot &snapshot);

// The real site that was last in view and was not disconnected, as it was typed. Empty for none.
QString loadOpenSite();
Result<void> saveOpenSite(const QString &typed);

} // namespace cloister::store
