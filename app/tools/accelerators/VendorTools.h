#pragma once

#include "model/IpuPod.h"
#include "tools/accelerators/Vendor.h"

// Each vendor's entry for vendors(), and the parsers of its tools.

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

namespace cloister::amd {

Vendor vendor();

// `amd-smi metric --json` and `amd-smi static --json`, joined on the GPU's number. Either may stand alone.
Result<QList<Sample>> parseAmdSmi(const QString &metrics, const QString &facts = {});

// `rocm-smi --json`, with any of its --show options.
Result<QList<Sample>> parseRocmSmi(const QString &text);

} // namespace cloister::amd

namespace cloister::gaudi {

Vendor vendor();

QStringList queryColumns();

// `hl-smi -Q` as CSV, with or without units. `columns` names the fields where there is no header.
Readings parseReadings(const QString &text, const QStringList &columns = queryColumns());

} // namespace cloister::gaudi

// Each tool knows part of a POD, so each parser gives a POD with that part filled in.
namespace cloister::graphcore {

Vendor vendor();

// `gc-info -l`, or `gc-info --device-info` for one IPU or several.
Result<IpuPod> parseInfo(const QString &text);
// `gc-inventory -2`.
Result<IpuPod> parseInventory(const QString &text);
// gc-monitor's tables, or its JSON.
Result<IpuPod> parseMonitor(const QString &text);

// `vipu list partitions`.
Result<IpuPod> parsePartitions(const QString &text);

// A whole POD: V-IPU's partitions, and what Graphcore's other tools see in them.
Query<IpuPod> podQuery(const IpuRules &rules);

Failure missingTools();

} // namespace cloister::graphcore
