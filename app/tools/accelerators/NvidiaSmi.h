#pragma once

#include "tools/accelerators/Vendor.h"

namespace cloister::nvidia {

Vendor vendor();

QStringList queryColumns();

// `--query-gpu` as CSV, with or without units. `columns` names the fields where there is no header.
// Lines are judged one by one, since a broken GPU gives an error line among the healthy ones.
Readings parseReadings(const QString &text, const QStringList &columns = queryColumns());

struct GpuProcess
{
    QString gpuUuid;
    qint64 pid = 0;
    QString name;
    std::optional<Bytes> memoryUsed;
};

// `--query-compute-apps` as CSV with a header.
Result<QList<GpuProcess>> parseProcesses(const QString &text);

struct ListedGpu
{
    int index = 0;
    QString model;
    QString uuid;
    QStringList migProfiles;
    QStringList migUuids;
};

// `nvidia-smi -L`.
Result<QList<ListedGpu>> parseList(const QString &text);

} // namespace cloister::nvidia
