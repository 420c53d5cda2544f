#include "schedulers/slurm/Partitions.h"

#include "base/Text.h"
#include "schedulers/slurm/Records.h"
#include "schedulers/slurm/Slurm.h"

#include <QRegularExpression>

namespace cloister::slurm {

namespace {

Partition readPartition(const Record &record)
{
    Partition partition{.name = record[u"PartitionName"].toString(),
                        .isDefault = record[u"Default"] == u"YES",
                        .hidden = record[u"Hidden"] == u"YES",
                        .maxTime = parseWallTime(record[u"MaxTime"]),
                        .defaultTime = parseWallTime(record[u"DefaultTime"]),
                        .maxNodes = parseCount(record[u"MaxNodes"]),
                        .nodeCount = parseCount(record[u"TotalNodes"]),
                        .qos = text(record[u"QoS"]),
                        .allowedAccounts = commaList(record[u"AllowAccounts"]),
                        .deniedAccounts = commaList(record[u"DenyAccounts"])};
    if (!record[u"State"].isEmpty())
        partition.state = record[u"State"].toString().toLower();
    partition.allowedAccounts.removeAll(u"ALL");
    return partition;
}

} // namespace

Result<QList<Partition>> parsePartitions(const QString &text)
{
    QList<Partition> partitions;
    if (text.startsWith("No partitions in the system"_L1))
        return partitions;
    return readRecords(text, u"PartitionName", u"MaxTime",
                       [&](const Record &record) { partitions << readPartition(record); })
        .map([&] { return partitions; });
}

Query<QList<Partition>> partitionsQuery()
{
    return makeQuery<QList<Partition>>(command("scontrol", {"-a", "-o", "show", "partition"}), parsePartitions);
}

Query<QString> clusterNameQuery()
{
    Command config = command("scontrol", {"show", "config"});
    config.timeLimit = 10s;
    return makeQuery<QString>(config, [](const QString &text) -> Result<QString> {
        static const QRegularExpression line(R"(^ClusterName\s*=\s*(\S+))", QRegularExpression::MultilineOption);
        const QRegularExpressionMatch match = line.match(text);
        if (!match.hasMatch())
            return fail(unexpectedOutput("scontrol", text));
        return match.captured(1);
    });
}

} // namespace cloister::slurm
