#pragma once

#include "base/Result.h"
#include "model/Sample.h"

namespace cloister {

struct Ipu
{
    QString partition;
    QString machine;          // The IPU-Machine's address, which gc-monitor may have cut to "...31.100.130"
    std::optional<int> place; // Within its machine
    Sample reading;           // Its index is the IPU's ID within the partition

    QString key() const { return partition + u'/' + QString::number(reading.index); }
};

// A group of IPUs that the V-IPU controller has wired together.
struct IpuPartition
{
    QString name;
    QString cluster;
    QString state; // V-IPU's word in lower case. Empty if unknown
    std::optional<int> size;
    bool isCurrent = false; // The one that the user's programs get

    bool isUsable() const { return state.isEmpty() || state == u"active"; }
};

struct IpuPod
{
    QList<IpuPartition> partitions;
    QList<Ipu> ipus;
    QList<Failure> problems; // Of the tools that failed while others answered

    // Far beyond any POD. Longer lists are cut, which keeps searching them quick.
    static constexpr qsizetype mostIpus = 4096;

    // Adds it if it is new.
    IpuPartition &partitionCalled(const QString &partition);
    // Adds another tool's view. What is known stays, and IPUs of no named partition are matched by their IDs.
    void merge(const IpuPod &more);

    // The V-IPU clusters that the partitions belong to.
    QString name() const;
    QStringList machines() const;
    QList<Ipu> ipusOf(const QString &partition) const;
    // Counts the IPUs of partitions that could not be looked into, too.
    int size() const;
    // Those that nobody is attached to. Nothing if the partition could not be looked into.
    std::optional<int> freeIn(const IpuPartition &partition) const;
    Accelerator inventory() const;
};

} // namespace cloister
