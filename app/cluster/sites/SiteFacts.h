#pragma once

#include "model/Forms.h"

namespace cloister {

// What a look at a cluster found. Any part may be missing.
struct SiteFacts
{
    // One of the usual places for files, and the folders that were found for it.
    struct Place
    {
        StorageArea pattern;
        QStringList paths;
    };

    Choices choices;
    QString clusterName;
    QList<Place> places;
};

// The site that those facts describe, with paths that suit any of its users. What its file said already, and the
// cluster cannot say, is kept.
Site describeSite(const SiteFacts &facts);

} // namespace cloister
