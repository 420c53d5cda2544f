#pragma once

#include "base/Command.h"
#include "model/Login.h"
#include "model/Site.h"

namespace cloister::storage {

// Folders that may be storage areas. They share a mount, so if that hangs, only this search does.
struct AreaSearch
{
    StorageArea pattern;
    QStringList candidates; // Empty if the pattern's own path is known to be wanted
};

// From the site file, or else from the home folder, the user's groups and the usual places.
QList<AreaSearch> planAreaSearches(const Site &site, const Identity &identity, const QStringList &accounts);

Query<QList<StorageArea>> findAreasQuery(const AreaSearch &search);

// Measures an area. What could not be measured is in its `failure`.
StorageArea readAreaProbe(StorageArea area, const Output &output, const QDateTime &now);
Query<StorageArea> probeAreaQuery(const StorageArea &area);

} // namespace cloister::storage
