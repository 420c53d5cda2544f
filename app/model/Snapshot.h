#pragma once

#include "model/Job.h"
#include "model/Quota.h"

namespace cloister {

// What a site's overview showed, kept so that the next start has something to show while it logs in.
struct Snapshot
{
    QDateTime time; // Of the older of its nodes and jobs
    QString siteName;
    QString user;
    QString hostName;
    bool hasScheduler = true;
    bool loginAsks = false; // For a password, a code or a passphrase
    QList<Node> nodes;
    QList<Job> jobs; // The user's, with arrays folded
    QList<StorageArea> storage;
};

} // namespace cloister
