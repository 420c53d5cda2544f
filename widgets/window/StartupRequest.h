#pragma once

#include "model/Site.h"
#include "model/Snapshot.h"

namespace cloister {

class Sites;

// What the window starts with.
struct StartupRequest
{
    QString typed; // Empty for no site
    QString page;
    bool isAskedFor = false; // Otherwise it is the site that was left open
    Site site;
    std::optional<Snapshot> snapshot;

    // Reads files and touches no widget, so it can run while the window is being built.
    static StartupRequest read(const Sites &sites, const QString &typed = {}, const QString &page = {});
};

} // namespace cloister
