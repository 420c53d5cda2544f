#pragma once

#include "model/Quota.h"

namespace cloister::storage {

struct Disk
{
    QString device;
    QString type;
    Quota quota; // Its path is the mount point
};

// `df -P -k`, with or without -T. `inodes` is the output of `df -P -i`, and may be empty.
Result<QList<Disk>> parseDiskFree(const QString &blocks, const QString &inodes = {});

} // namespace cloister::storage
