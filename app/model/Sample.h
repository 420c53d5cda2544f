#pragma once

#include "model/Units.h"

#include <QStringList>

namespace cloister {

// One reading of one accelerator.
struct Sample
{
    QDateTime time;
    QString job; // Empty for a host's own GPUs
    QString node;
    int index = 0;
    QString uuid;
    QString model;
    std::optional<double> utilisation; // Per cent
    std::optional<Bytes> memoryUsed;
    std::optional<Bytes> memoryTotal;
    std::optional<double> temperature; // Celsius
    std::optional<double> power;       // Watts
    std::optional<double> powerLimit;
    bool followsGap = false; // Nobody was watching between the reading before and this one
};

struct Readings
{
    QList<Sample> samples;
    QStringList errors; // The tool's words about devices that it could not read
};

// How busy a login or visualisation node is.
struct HostLoad
{
    std::optional<double> load; // One-minute average
    std::optional<int> cpus;
    QStringList users;
    Readings gpus;
};

} // namespace cloister
