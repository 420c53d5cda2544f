#pragma once

#include "base/Units.h"

#include <QStringList>

namespace cloister {

struct Accelerator
{
    // A slice is a share of a card (MIG, shard, MPS) and is never added to whole cards.
    enum class Kind { Gpu, Ipu, Gaudi, Slice };

    Kind kind = Kind::Gpu;
    QString model; // Empty if unknown
    QString gres;  // What a job asks for, such as "gpu" or "gpu:v100"
    int total = 0;
    std::optional<int> allocated;
    std::optional<int> free; // What a job could get now

    QString label() const;
    bool operator==(const Accelerator &) const = default;
};

struct Node
{
    enum class Role { Compute, Login, Visualisation };

    QString name;
    Role role = Role::Compute;
    QString state; // One lower-case word. Empty outside the scheduler
    QStringList flags;
    std::optional<bool> available;
    QString reason;
    QStringList partitions;
    QString arch;
    std::optional<int> cpus;
    std::optional<int> allocatedCpus;
    std::optional<Bytes> memory;
    std::optional<Bytes> allocatedMemory;
    QList<Accelerator> accelerators;
    QString address;           // Where to log in, for a node from a site file
    bool isStandalone = false; // At a site with no scheduler. Its state and free counts come from its own readings

    bool isScheduled() const { return !state.isEmpty(); }
    bool operator==(const Node &) const = default;
};

struct Partition
{
    QString name;
    bool isDefault = false;
    bool hidden = false;
    QString state = "up";
    std::optional<Seconds> maxTime;
    std::optional<Seconds> defaultTime;
    std::optional<int> maxNodes;
    std::optional<int> nodeCount;
    QString qos;
    QStringList allowedAccounts; // Empty allows all
    QStringList deniedAccounts;

    bool takesJobs() const { return state == u"up" || state == u"down"; }
    bool admits(const QString &account) const;
};

// The names in JSON and in site files, in the order of their enumerations.
const QStringList &acceleratorKeywords();
const QStringList &roleKeywords();
QString keyword(Accelerator::Kind kind);
QString keyword(Node::Role role);

QString kindName(Accelerator::Kind kind);                  // IPU
QString kindPlural(Accelerator::Kind kind);                // IPUs
QString countedKind(qint64 count, Accelerator::Kind kind); // 2 IPUs

// Sums the scheduler's accelerators by kind and model. `free` counts only those known to be free.
QList<Accelerator> sumAccelerators(const QList<Node> &nodes);

// "4 × V100, 7 × 1g.5gb slice"
QString describeAccelerators(const QList<Accelerator> &accelerators);

} // namespace cloister
