#pragma once

#include "model/Quota.h"

namespace cloister::storage {

// `lfs quota`, with or without -h or -q.
Result<QList<Quota>> parseLfsQuota(const QString &text);

// `quota`, with or without -s, -w or -p. Each path is a device or an NFS export. `now` dates -p's grace times.
Result<QList<Quota>> parseLinuxQuota(const QString &text, const QDateTime &now);

// `mmlsquota -Y`. Each path is a fileset's name, or where there are none the file system's.
Result<QList<Quota>> parseGpfsQuota(const QString &text);

// `beegfs-ctl --getquota --csv`. Each path is a storage pool's name, and the files are chunk files.
Result<QList<Quota>> parseBeeGfsQuota(const QString &text);

struct Disk
{
    QString device;
    QString type;
    Quota quota; // Its path is the mount point
};

// `df -P -k`, with or without -T. `inodes` is the output of `df -P -i`, and may be empty.
Result<QList<Disk>> parseDiskFree(const QString &blocks, const QString &inodes = {});

} // namespace cloister::storage
