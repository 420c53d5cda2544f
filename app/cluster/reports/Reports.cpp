#include "cluster/reports/Reports.h"

#include "cluster/jobs/JobEfficiency.h"
#include "cluster/wording/JobWording.h"

#include <QCache>

#include <cmath>

namespace cloister {

namespace {

// 91, not 91.0.
Json reading(const std::optional<double> &value)
{
    return value && std::trunc(*value) == *value ? Json(static_cast<qint64>(*value)) : orNull(value);
}

template<typename T>
Json asWritten(const T &value)
{
    QByteArray text;
    JsonWriter writer([&text](QByteArrayView piece) { text += piece; });
    writeJson(writer, value);
    return Json::parse(text);
}

// Wording a wait takes a search of the known reasons and a time in the local zone, and many jobs wait alike.
QString explanationOf(const Job &job)
{
    if (!job.isWaiting() || job.isFoldedArray())
        return progressText(job);
    constexpr qint64 minute = 60;
    thread_local QCache<std::pair<QString, qint64>, QString> known(1000);
    const std::pair key(job.reason, job.startTime.isValid() ? job.startTime.toSecsSinceEpoch() / minute : -1);
    if (!known.contains(key))
        known.insert(key, new QString(progressText(job)));
    return *known[key];
}

} // namespace

void writeJson(JsonWriter &json, const Accelerator &accelerator)
{
    json.beginObject();
    json.field("kind", keyword(accelerator.kind));
    json.fieldOrNull("model", accelerator.model);
    json.field("total", accelerator.total);
    json.field("allocated", accelerator.allocated);
    json.field("idle", accelerator.idle);
    json.field("free", accelerator.free);
    json.fieldOrNull("why_not_free", accelerator.obstacles.keys().value(0));
    json.fieldOrNull("free_condition", accelerator.conditions.keys().value(0));
    json.endObject();
}

void writeJson(JsonWriter &json, const Node &node)
{
    json.beginObject();
    json.field("name", node.name);
    json.field("role", keyword(node.role));
    json.fieldOrNull("state", node.state);
    json.field("flags", node.flags);
    json.field("available", node.available);
    json.fieldOrNull("reason", node.reason);
    json.field("partitions", node.partitions);
    json.fieldOrNull("arch", node.arch);
    json.field("cpus", node.cpus);
    json.field("allocated_cpus", node.allocatedCpus);
    json.field("memory_bytes", node.memory);
    json.field("allocated_memory_bytes", node.allocatedMemory);
    json.field("accelerators", node.accelerators);
    json.endObject();
}

void writeJson(JsonWriter &json, const Job &job)
{
    json.beginObject();
    json.field("id", job.localId());
    json.fieldOrNull("cluster", job.cluster());
    json.field("raw_id", job.rawId);
    json.field("tasks", job.taskCount);
    json.field("name", job.name);
    json.fieldOrNull("user", job.user);
    json.fieldOrNull("account", job.account);
    json.field("partitions", job.partitions);
    json.field("state", job.state);
    json.fieldOrNull("reason", job.reason);
    json.field("nodes", job.nodes);
    json.field("node_count", job.nodeCount);
    json.field("cpus", job.cpus);
    json.field("memory_bytes", job.memory);
    json.field("gpus", job.gpus);
    json.fieldOrNull("accelerator_kind", job.hasAccelerators() ? keyword(job.acceleratorKind) : QString());
    json.field("accelerators", job.acceleratorCount());
    json.field("submit_time", job.submitTime);
    json.field("start_time", job.startTime);
    json.field("end_time", job.endTime);
    json.field("elapsed_seconds", job.elapsed);
    json.field("restarts", job.restarts);
    json.field("earlier_runs_seconds", std::optional(job.earlierRuns));
    json.field("time_limit_seconds", job.timeLimit);
    json.fieldOrNull("folder", job.folder);
    json.field("exit_status", job.exitStatus);
    json.field("cpu_efficiency", cpuEfficiency(job));
    json.field("memory_efficiency", memoryEfficiency(job));
    json.fieldOrNull("explanation", explanationOf(job));
    json.endObject();
}

Json toJson(const Node &node)
{
    return asWritten(node);
}

Json toJson(const Partition &partition)
{
    return {{"name", partition.name},
            {"state", partition.state},
            {"default", partition.isDefault},
            {"hidden", partition.hidden},
            {"max_time_seconds", orNull(partition.maxTime)},
            {"default_time_seconds", orNull(partition.defaultTime)},
            {"max_nodes", orNull(partition.maxNodes)},
            {"node_count", orNull(partition.nodeCount)}};
}

Json toJson(const Job &job)
{
    return asWritten(job);
}

Json toJson(const Reservation &reservation)
{
    return {{"name", reservation.name},
            {"start", reservation.start},
            {"end", reservation.end},
            {"active", reservation.isActive},
            {"partition", orNull(reservation.partition)},
            {"node_list", orNull(reservation.nodeList)},
            {"node_count", orNull(reservation.nodeCount)},
            {"flags", reservation.flags},
            {"users", reservation.users.allowed},
            {"denied_users", reservation.users.denied},
            {"accounts", reservation.accounts.allowed},
            {"denied_accounts", reservation.accounts.denied},
            {"groups", reservation.groups}};
}

Json toJson(const Quota &quota)
{
    return {{"path", quota.path},
            {"scope", keyword(quota.scope)},
            {"owner", orNull(quota.owner)},
            {"tool", quota.tool},
            {"used_bytes", orNull(quota.space.used)},
            {"soft_bytes", orNull(quota.space.soft)},
            {"hard_bytes", orNull(quota.space.hard)},
            {"used_files", orNull(quota.files.used)},
            {"soft_files", orNull(quota.files.soft)},
            {"hard_files", orNull(quota.files.hard)},
            {"over", quota.isOver()},
            {"space_grace_seconds", orNull(quota.space.graceLeft)},
            {"files_grace_seconds", orNull(quota.files.graceLeft)},
            {"grace_expired", quota.space.graceExpired || quota.files.graceExpired},
            {"unreliable", quota.space.unreliable || quota.files.unreliable}};
}

Json toJson(const StorageArea &area)
{
    Json json = toJson(area.quotas.value(0, {.path = area.path}));
    if (area.quotas.isEmpty())
        json["scope"] = json["tool"] = json["over"] = nullptr;
    json["label"] = area.label;
    json["backup"] = orNull(area.backup);
    json["purge"] = orNull(area.purge);
    json["file_system"] = orNull(area.fileSystem);
    json["site_report"] = orNull(area.siteReport);
    json["other_limits"] = toJson(area.quotas.mid(1));
    return json;
}

Json toJson(const DeviceProcess &process)
{
    return {{"pid", orNull(process.pid)},
            {"name", orNull(process.name)},
            {"user", orNull(process.user)},
            {"host", orNull(process.host)},
            {"memory_used_bytes", orNull(process.memoryUsed)}};
}

Json toJson(const Sample &sample)
{
    return {{"time", sample.time},
            {"job", orNull(sample.job)},
            {"node", orNull(sample.node)},
            {"index", sample.index},
            {"model", orNull(sample.model)},
            {"utilisation_percent", reading(sample.utilisation)},
            {"memory_used_bytes", orNull(sample.memoryUsed)},
            {"memory_total_bytes", orNull(sample.memoryTotal)},
            {"temperature_celsius", reading(sample.temperature)},
            {"power_watts", reading(sample.power)},
            {"power_limit_watts", reading(sample.powerLimit)},
            {"power_is_board", sample.isBoardPower},
            {"kind", keyword(sample.kind)},
            {"vendor", orNull(sample.vendor)},
            {"in_use", orNull(sample.inUse)},
            {"mig_profiles", sample.slices},
            {"processes", sample.processes ? toJson(*sample.processes) : Json()}};
}

Json toJson(const Ipu &ipu)
{
    Json json{{"partition", orNull(ipu.partition)}, {"machine", orNull(ipu.machine)}, {"place", orNull(ipu.place)}};
    json.update(toJson(ipu.reading));
    for (const char *key : {"time", "job", "node", "mig_profiles", "power_limit_watts"})
        json.erase(key);
    return json;
}

Json toJson(const IpuPod &pod)
{
    Json partitions = Json::array();
    for (const IpuPartition &partition : pod.partitions) {
        partitions.push_back({{"name", partition.name},
                              {"cluster", orNull(partition.cluster)},
                              {"state", orNull(partition.state)},
                              {"size", orNull(partition.size)},
                              {"free", orNull(pod.freeIn(partition))},
                              {"current", partition.isCurrent}});
    }
    return {{"name", orNull(pod.name())}, {"total", pod.size()},      {"free", orNull(pod.inventory().free)},
            {"machines", pod.machines()}, {"partitions", partitions}, {"ipus", toJson(pod.ipus)}};
}

Json toJson(const Failure &failure)
{
    return {{"source", failure.source}, {"message", failure.text()}};
}

Json toJson(const Site &site)
{
    Json partitions = Json::array();
    for (const SitePartition &partition : site.partitions) {
        partitions.push_back({{"name", partition.name},
                              {"max_time_seconds", orNull(partition.maxTime)},
                              {"arch", orNull(partition.arch)},
                              {"gpu_model", orNull(partition.gpuModel)},
                              {"gpus_per_node", orNull(partition.gpusPerNode)}});
    }
    Json storage = Json::array();
    for (const StorageArea &area : site.storage)
        storage.push_back({{"path", area.path}, {"label", area.label}, {"tool", orNull(area.tool)}});
    return {{"site", site.name},           {"simulated", site.isSimulated()}, {"host", orNull(site.destination)},
            {"nodes", toJson(site.nodes)}, {"partitions", partitions},        {"storage", storage}};
}

} // namespace cloister
