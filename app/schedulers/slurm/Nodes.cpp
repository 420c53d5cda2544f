#include "schedulers/slurm/Nodes.h"

#include "base/Text.h"
#include "model/FreeCounter.h"
#include "schedulers/slurm/Gres.h"
#include "schedulers/slurm/ParseCache.h"
#include "schedulers/slurm/Records.h"
#include "schedulers/slurm/Slurm.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

namespace cloister::slurm {

namespace {

std::optional<qint64> countOf(const QList<Gres> &list, const Gres &wanted)
{
    std::optional<qint64> count;
    for (const Gres &gres : list) {
        if (gres.name == wanted.name && gres.type == wanted.type)
            count = count.value_or(0) + gres.count;
    }
    return count;
}

// GresUsed is exact but needs -d. AllocTRES has GPUs only where they are accounted for, and often lacks their types.
std::optional<qint64> allocatedOf(const Gres &gres, const Tres &configured, const Tres &used, const Tres &allocated,
                                  const Record &record)
{
    const qint64 allTypes = configured.count(gres.name).value_or(0);
    const bool isOnlyType = allTypes == gres.count;
    for (const Tres *source : {&used, &allocated}) {
        if (const auto exact = countOf(source->gres, gres); exact && (isOnlyType || !gres.type.isEmpty()))
            return exact;
        const auto total = source->count(gres.name);
        if (!total)
            continue;
        if (isOnlyType || *total == 0)
            return total;
        if (*total >= allTypes)
            return gres.count;
        qint64 typed = 0;
        for (const Gres &entry : source->gres)
            typed += entry.name == gres.name && !entry.type.isEmpty() ? entry.count : 0;
        return typed == *total ? std::optional<qint64>(0) : std::nullopt;
    }
    const bool accountedFor = parseTres(record[u"CfgTRES"]).count(gres.name).has_value();
    return accountedFor || record[u"CPUAlloc"] == u"0" ? std::optional<qint64>(0) : std::nullopt;
}

// A card is either shared out or allocated whole. GresUsed lists the shares in use on each, as "(3/4,0/4)".
void reconcileShares(QList<Accelerator> &accelerators, const Record &record)
{
    static const QRegularExpression cardInUse(R"((?:^|,)[1-9]\d*/)");
    const auto cards = std::ranges::find(accelerators, Accelerator::Kind::Gpu, &Accelerator::kind);
    for (Accelerator &shares : accelerators) {
        const bool isShare = shares.gres.startsWith("shard"_L1) || shares.gres.startsWith("mps"_L1);
        if (!isShare || cards == accelerators.end() || !shares.idle || !cards->idle || cards->total == 0)
            continue;
        const int perCard = std::max(1, shares.total / cards->total);
        int sharedCards = 0;
        for (const Gres &used : parseGres(record[u"GresUsed"]))
            sharedCards += shares.gres.startsWith(used.name) ? static_cast<int>(used.detail.count(cardInUse)) : 0;
        sharedCards = std::max(sharedCards, (shares.allocated.value_or(0) + perCard - 1) / perCard);
        shares.idle = std::max(0, shares.idle.value_or(0) - cards->allocated.value_or(0) * perCard);
        cards->idle = std::max(0, cards->idle.value_or(0) - sharedCards);
    }
}

QList<Accelerator> readAccelerators(const Record &record, bool isWorking)
{
    Tres configured;
    for (const Gres &gres : parseGres(record[u"Gres"])) {
        if (!gres.kind())
            continue;
        // One type may be listed once for each socket.
        const auto same = std::ranges::find_if(
            configured.gres, [&](const Gres &other) { return other.name == gres.name && other.type == gres.type; });
        if (same == configured.gres.end())
            configured.gres << gres;
        else
            same->count = std::min<qint64>(same->count + gres.count, largestCount);
    }

    const Tres used{.gres = parseGres(record[u"GresUsed"])};
    const Tres allocatedTres = parseTres(record[u"AllocTRES"]);
    QList<Accelerator> accelerators;
    for (const Gres &gres : std::as_const(configured.gres)) {
        Accelerator item{.kind = gres.kind().value_or(Accelerator::Kind::Gpu),
                         .model = gres.model(),
                         .gres = gres.type.isEmpty() ? gres.name : gres.name + u':' + gres.type,
                         .total = static_cast<int>(gres.count)};
        if (const auto allocated = allocatedOf(gres, configured, used, allocatedTres, record)) {
            item.allocated = static_cast<int>(std::min(*allocated, gres.count));
            item.idle = item.total - *item.allocated;
        }
        if (!isWorking)
            item.idle = 0;
        accelerators << item;
    }
    reconcileShares(accelerators, record);
    for (Accelerator &item : accelerators)
        item.free = item.idle;
    return accelerators;
}

// All that is read of a node, besides its name.
constexpr auto nodeKeys =
    std::to_array<QStringView>({u"State", u"Reason", u"Partitions", u"Arch", u"CPUTot", u"CPUEfctv", u"CPUAlloc",
                                u"RealMemory", u"AllocMem", u"Gres", u"GresUsed", u"CfgTRES", u"AllocTRES",
                                u"AvailableFeatures", u"MemSpecLimit", u"ThreadsPerCore", u"Owner", u"MCS_label"});
using AlikeNodes = ParseCache<Node, nodeKeys.size()>;

Node readUnnamedNode(const AlikeNodes::Fields &fields)
{
    Record record;
    for (size_t i = 0; i < fields.size(); ++i)
        record.append(nodeKeys.at(i), fields.at(i));

    static const QRegularExpression signature(R"(\s*\[[^\[\]]*@[^\[\]]*\].*\z)");
    const NodeState state = parseNodeState(record[u"State"]);
    Node node{.state = state.state,
              .flags = state.flags,
              .available = state.available,
              .reason = text(record[u"Reason"]).remove(signature),
              .partitions = commaList(record[u"Partitions"]),
              .arch = text(record[u"Arch"]),
              .cpus = parseCount(record[u"CPUTot"]),
              .allocatedCpus = parseCount(record[u"CPUAlloc"]),
              .memory = parseSize(record[u"RealMemory"], MiB),
              .allocatedMemory = parseSize(record[u"AllocMem"], MiB),
              .accelerators = readAccelerators(record, state.isWorking),
              .features = commaList(record[u"AvailableFeatures"]),
              .threadsPerCore = std::max(1, parseCount(record[u"ThreadsPerCore"]).value_or(1)),
              .owner = text(record[u"Owner"]).section(u'(', 0, 0),
              .label = text(record[u"MCS_label"])};
    if (const auto usable = record[u"CPUEfctv"].isEmpty() ? node.cpus : parseCount(record[u"CPUEfctv"]))
        node.spareCpus = *usable - node.allocatedCpus.value_or(0);
    const Bytes keptForSystem = parseSize(record[u"MemSpecLimit"], MiB).value_or(0);
    if (node.memory)
        node.spareMemory = std::max<Bytes>(0, *node.memory - keptForSystem) - node.allocatedMemory.value_or(0);
    // As far as the node's own record tells. NodeFeeds counts again with the user's rights.
    FreeCounter().count(node);
    return node;
}

Node readNode(const Record &record, AlikeNodes &cache)
{
    AlikeNodes::Fields fields;
    std::ranges::transform(nodeKeys, fields.begin(), [&record](QStringView key) { return record[key]; });
    Node node = cache.find(fields, readUnnamedNode);
    node.name = record[u"NodeName"].toString();
    if (const QStringView host = record[u"NodeHostName"]; host != node.name)
        node.address = host.toString();
    return node;
}

// Whoever sums a cluster's CPUs or accelerators does it in an int.
Result<QList<Node>> withSummableCounts(const QList<Node> &nodes)
{
    constexpr qint64 largestSum = 1'000'000'000;
    qint64 sum = 0;
    for (const Node &node : nodes) {
        sum += std::max(node.cpus, node.allocatedCpus).value_or(0);
        for (const Accelerator &item : node.accelerators)
            sum += item.total;
    }
    if (sum <= largestSum)
        return nodes;
    return fail({"scontrol", Tr::tr("scontrol lists more than %1 CPUs and accelerators.").arg(largestSum)});
}

class NodeReader
{
public:
    // A record ends only where the next one starts.
    qsizetype readAhead(QStringView text)
    {
        const qsizetype end = text.lastIndexOf(u"\nNodeName=");
        if (end < 0 || !(text.startsWith(u"NodeName=") || text.first(end).contains(u"\nNodeName=")))
            return 0;
        read(text.first(end));
        return end + 1;
    }

    Result<QList<Node>> finish(const QString &rest)
    {
        if (rest.startsWith("No nodes in the system"_L1))
            return {};
        read(rest);
        return m_outcome.and_then([this] { return withSummableCounts(std::exchange(m_nodes, {})); });
    }

private:
    void read(QStringView text)
    {
        if (!m_outcome)
            return;
        m_outcome = readRecords(text, u"NodeName", u"State", [this](const Record &record) {
            Node node = readNode(record, m_cache);
            m_names << node.name;
            if (m_names.size() > m_nodes.size())
                m_nodes << std::move(node);
        });
    }

    Result<void> m_outcome;
    QList<Node> m_nodes;
    QSet<QString> m_names;
    AlikeNodes m_cache;
};

} // namespace

NodeState parseNodeState(QStringView text)
{
    static const QHash<QChar, QString> marks{{u'*', "not_responding"},   {u'~', "powered_down"},  {u'#', "powering_up"},
                                             {u'!', "power_down"},       {u'%', "powering_down"}, {u'$', "maintenance"},
                                             {u'@', "reboot_requested"}, {u'^', "reboot_issued"}, {u'-', "planned"}};
    static const QSet<QString> working{"idle", "mixed", "allocated", "completing", "planned"};
    static const QSet<QString> broken{"drain",       "not_responding", "maintenance", "maint",         "fail",
                                      "invalid_reg", "reboot_issued",  "reboot",      "powering_down", "perfctrs"};
    NodeState parsed;
    for (QStringView part : text.tokenize(u'+', Qt::SkipEmptyParts)) {
        for (; !part.isEmpty() && marks.contains(part.back()); part.chop(1))
            parsed.flags << marks[part.back()];
        if (parsed.state.isEmpty())
            parsed.state = part.toString().toLower();
        else
            parsed.flags << part.toString().toLower();
    }
    if (parsed.state.isEmpty())
        parsed.state = "unknown";
    parsed.isWorking = working.contains(parsed.state)
                       && std::ranges::none_of(parsed.flags, [](const QString &flag) { return broken.contains(flag); });
    parsed.available = parsed.isWorking && !parsed.flags.contains(u"reserved") && !parsed.flags.contains(u"blocked");
    if (parsed.flags.contains(u"drain") && parsed.state != u"down")
        parsed.state = parsed.state == u"mixed" || parsed.state == u"allocated" ? u"draining"_s : u"drained"_s;
    return parsed;
}

Result<QList<Node>> parseNodes(const QString &text)
{
    return NodeReader().finish(text);
}

Query<QList<Node>> nodesQuery()
{
    return makeLongQuery<QList<Node>>(command("scontrol", {"-a", "-d", "-o", "show", "node"}), NodeReader());
}

} // namespace cloister::slurm
