#pragma once

#include "model/Node.h"

#include <QStringList>

namespace cloister {

// A program that is using an accelerator.
struct DeviceProcess
{
    std::optional<qint64> pid;
    QString name;
    QString user;
    QString host; // If it runs on another, which is then all that is known of it
    std::optional<Bytes> memoryUsed;
};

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
    Accelerator::Kind kind = Accelerator::Kind::Gpu;
    QString vendor;
    bool isBoardPower = false; // `power` is that of a board with two IPUs
    std::optional<bool> inUse; // Someone has it, even if it is idle at the moment
    QStringList slices;        // MIG profiles
    std::optional<QList<DeviceProcess>> processes;
};

struct Readings
{
    QList<Sample> samples;
    QStringList errors; // The tool's words about devices that it could not read
};

// How busy a host is that no scheduler reports on.
struct HostLoad
{
    std::optional<double> load; // One-minute average
    std::optional<int> cpus;
    QStringList users;
    Readings gpus;
    std::optional<Bytes> memory;
};

} // namespace cloister
