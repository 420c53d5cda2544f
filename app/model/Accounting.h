#pragma once

#include "base/Units.h"

#include <QMap>

namespace cloister {

// Amounts by Slurm's names: "cpu", "node", "mem" (in bytes) and "gres/gpu".
using Resources = QMap<QString, qint64>;

struct Limits
{
    std::optional<Seconds> maxTime;
    Resources perJob;
    Resources shared; // Among all the jobs of a user, an account or a QOS

    bool operator==(const Limits &) const = default;
};

// An account that the user may charge.
struct Association
{
    QString account;
    QString partition; // Empty for all
    bool isDefault = false;
    Limits limits;
    QStringList allowedQos;
    QString defaultQos;
    QString cluster;
    QStringList parents; // The accounts above it, whose rights it inherits. Known from Slurm 23.11

    QStringList accountAndParents() const { return parents + QStringList{account}; }
    // What a job gets by default, unless the site's submit filter picks another.
    QString usualQos() const
    {
        if (!defaultQos.isEmpty())
            return defaultQos;
        return allowedQos.size() == 1 ? allowedQos.first() : QStringLiteral("normal");
    }
};

// A quality of service: a named set of limits.
struct Qos
{
    QString name;
    Limits limits;
    bool overridesPartitionTime = false;
    bool overridesPartitionQos = false;
};

// Each is nothing while it is unknown.
struct ArrayLimits
{
    std::optional<int> size;  // Task numbers stay below this
    std::optional<int> tasks; // In one array, where that is less
};

struct FairShare
{
    QString account;
    std::optional<double> factor; // From 0, after heavy use, to 1
};

} // namespace cloister
