#include "model/FreeCounter.h"

#include "base/Text.h"
#include "model/HostList.h"

#include <algorithm>
#include <limits>

namespace cloister {

// What reservations mean for one node.
struct FreeCounter::Claims
{
    const Reservation *own = nullptr;     // It is active, and the user may use it
    const Reservation *foreign = nullptr; // It is active, and holds the whole node
    const Reservation *next = nullptr;
    int foreignCores = 0;
    bool isKnown = false; // Some reservation that the user can see has the node
};

struct FreeCounter::Verdict
{
    int free = 0;
    bool mayUsePartition = true;
    QString obstacle;
    QString condition;
};

namespace {

// How many accelerators a job can have out of `spare`, if it needs `base` in all or `each` for each.
qint64 affordable(qint64 spare, qint64 base, const std::optional<qint64> &each)
{
    if (each > 0)
        return std::max<qint64>(0, spare / each.value_or(1));
    return spare >= std::max<qint64>(1, base) ? std::numeric_limits<int>::max() : 0;
}

qint64 affordableByMemory(const Node &node, const Partition::Defaults &defaults)
{
    // Where Slurm does not hand out memory, none is ever allocated.
    if (!node.spareMemory || node.allocatedMemory.value_or(0) == 0)
        return std::numeric_limits<int>::max();
    const Bytes perCpu = defaults.memoryPerCpu.value_or(0);
    return affordable(*node.spareMemory, defaults.memoryPerNode.value_or(perCpu * node.threadsPerCore),
                      defaults.memoryPerGpu.value_or(perCpu * defaults.cpusPerGpu.value_or(0)));
}

} // namespace

bool NodeAccess::mayUse(const Reservation &reservation) const
{
    const auto isAdmitted = [&accounts = reservation.accounts](const Association &association) {
        const QStringList names = association.accountAndParents();
        return std::ranges::any_of(names, [&](const QString &name) { return accounts.admits(name); })
               && std::ranges::none_of(names, [&](const QString &name) { return accounts.denied.contains(name); });
    };
    const auto isMine = [this](const QString &group) { return groups.contains(group); };
    return reservation.users.admits(user)
           && (associations.isEmpty() ? reservation.accounts.allowed.isEmpty()
                                      : std::ranges::any_of(associations, isAdmitted))
           && (reservation.groups.isEmpty() || std::ranges::any_of(reservation.groups, isMine));
}

FreeCounter::FreeCounter(NodeAccess access)
    : m_access(std::move(access))
{
    for (const Partition &partition : std::as_const(m_access.partitions)) {
        m_partitions.insert(partition.name, partition);
        if (!partition.admits(m_access.groups, m_access.associations))
            m_closedPartitions << partition.name;
    }
    for (qsizetype index = 0; index < m_access.reservations.size(); ++index) {
        for (const QString &node : expandHostList(m_access.reservations.at(index).nodeList).value_or(QStringList()))
            m_reservationsByNode[node] << index;
    }
}

void FreeCounter::count(Node &node, const QStringList &partitionNames) const
{
    // Alike nodes share one list, and most of a busy cluster's have nothing to change in it.
    if (std::ranges::none_of(std::as_const(node.accelerators), [](const Accelerator &item) { return item.idle > 0; }))
        return;
    const Claims claims = claimsOn(node);
    for (Accelerator &item : node.accelerators) {
        const int idle = item.idle.value_or(0);
        if (idle == 0)
            continue;
        QList<Verdict> verdicts;
        for (const QString &name : partitionNames.isEmpty() ? QStringList{QString()} : partitionNames)
            verdicts << verdictIn(name, node, claims, idle);
        const Verdict best = std::ranges::max(verdicts, {}, [](const Verdict &verdict) {
            return std::tuple(verdict.free, verdict.mayUsePartition, !verdict.condition.isEmpty());
        });
        item.free = best.free;
        item.obstacles.clear();
        item.conditions.clear();
        if (best.free < idle)
            item.obstacles.insert(best.obstacle, idle - best.free);
        if (best.free > 0 && !best.condition.isEmpty())
            item.conditions.insert(best.condition, best.free);
    }
}

FreeCounter::Claims FreeCounter::claimsOn(const Node &node) const
{
    Claims claims;
    for (const qsizetype index : m_reservationsByNode.value(node.name)) {
        const Reservation &reservation = m_access.reservations.at(index);
        const Reservation::Phase phase = reservation.phaseAt(m_access.now);
        const bool isPartial = reservation.coresByNode.contains(node.name);
        claims.isKnown |= phase != Reservation::Phase::Future;
        if (phase == Reservation::Phase::Future && !isPartial
            && (!claims.next || reservation.start < claims.next->start))
            claims.next = &reservation;
        if (phase != Reservation::Phase::Active)
            continue;
        if (m_access.mayUse(reservation))
            claims.own = &reservation;
        else if (isPartial)
            claims.foreignCores += reservation.coresByNode.value(node.name);
        else
            claims.foreign = &reservation;
    }
    return claims;
}

QString FreeCounter::obstacleOn(const Node &node, const Claims &claims) const
{
    if (claims.foreign && claims.foreign->isMaintenance())
        return Tr::tr("the node is kept for maintenance");
    // Slurm may hide other people's reservations, and it sets this flag a few seconds late.
    if (!claims.own && (claims.foreign || (!claims.isKnown && node.flags.contains(u"reserved"))))
        return Tr::tr("the node is reserved for other people");
    const auto isMyAccount = [&node](const Association &association) { return association.account == node.label; };
    const bool isMyLabel = node.label == m_access.user || m_access.groups.contains(node.label)
                           || std::ranges::any_of(m_access.associations, isMyAccount);
    if ((!node.owner.isEmpty() && node.owner != m_access.user) || (!node.label.isEmpty() && !isMyLabel)
        || node.flags.contains(u"blocked"))
        return Tr::tr("someone else's job has the node to itself");
    if (node.state == u"planned" || node.flags.contains(u"planned"))
        return Tr::tr("the node is promised to a waiting job, so only a short job fits");
    if (node.state == u"completing" || node.flags.contains(u"completing"))
        return Tr::tr("the node is still cleaning up after a job");
    return {};
}

QString FreeCounter::obstacleIn(const Partition &partition, const Node &node, const Claims &claims) const
{
    if (partition.name.isEmpty() && !m_partitions.isEmpty())
        return Tr::tr("the node is in no partition");
    if (partition.needsAccount && m_access.hasNoAccount)
        return Tr::tr("you have no account to run jobs under");
    if (!mayUse(partition.name))
        return Tr::tr("you may not use the partition %1").arg(partition.name);
    if (partition.state != u"up")
        return (partition.state == u"down" ? Tr::tr("the partition %1 is down")
                                           : Tr::tr("the partition %1 is not taking jobs"))
            .arg(partition.name);
    if (partition.maxNodes == 0 || partition.minNodes > 1)
        return Tr::tr("the partition %1 does not take one-node jobs").arg(partition.name);
    if (partition.needsReservation && !claims.own)
        return Tr::tr("the partition %1 needs a reservation").arg(partition.name);
    const bool needsEmptyNode = partition.sharing == Partition::Sharing::WholeNodes
                                || (partition.sharing == Partition::Sharing::OneUser && node.owner.isEmpty());
    if (needsEmptyNode && node.allocatedCpus > 0)
        return Tr::tr("jobs in %1 do not share nodes, and this one is in use").arg(partition.name);
    return obstacleOn(node, claims);
}

QString FreeCounter::conditionOn(const Node &node, const Partition &partition, const Claims &claims) const
{
    if (claims.own)
        return Tr::tr("in your reservation, %1").arg(claims.own->name);
    // A later one would not be in the way of any job that starts now.
    const Seconds horizon = std::min<Seconds>(partition.maxTime.value_or(Seconds::max()), std::chrono::days(7));
    if (claims.next && claims.next->start < m_access.now + horizon) {
        const QString start = formatMoment(claims.next->start);
        return claims.next->isMaintenance()
                   ? Tr::tr("until %1, when maintenance begins").arg(start)
                   : Tr::tr("until %1, when the reservation %2 begins").arg(start, claims.next->name);
    }
    const bool isAsleep = node.flags.contains(u"powered_down") || node.flags.contains(u"powering_up");
    return isAsleep ? Tr::tr("once the node has been switched on") : QString();
}

FreeCounter::Verdict FreeCounter::verdictIn(const QString &partitionName, const Node &node, const Claims &claims,
                                            int idle) const
{
    const auto known = m_partitions.constFind(partitionName);
    const Partition &partition = known != m_partitions.cend() ? *known : Partition{.name = partitionName};
    if (const QString obstacle = obstacleIn(partition, node, claims); !obstacle.isEmpty())
        return {.mayUsePartition = mayUse(partitionName), .obstacle = obstacle};

    qint64 byCpus = idle;
    if (node.spareCpus && partition.sharing != Partition::Sharing::SharedCores) {
        const qint64 spare = *node.spareCpus - qint64(claims.foreignCores) * node.threadsPerCore;
        byCpus = affordable(spare, 1, partition.defaults.cpusPerGpu);
    }
    const qint64 byMemory = affordableByMemory(node, partition.defaults);
    Verdict verdict{.free = int(std::min<qint64>({idle, byCpus, byMemory})),
                    .condition = conditionOn(node, partition, claims)};
    if (verdict.free == idle)
        return verdict;
    if (byMemory < byCpus)
        verdict.obstacle = Tr::tr("the node's memory is taken");
    else if (node.allocatedCpus > 0 || claims.foreignCores > 0)
        verdict.obstacle = Tr::tr("the node's CPUs are taken");
    else
        verdict.obstacle = Tr::tr("the node has too few CPUs unless you ask for fewer than the default");
    return verdict;
}

} // namespace cloister
