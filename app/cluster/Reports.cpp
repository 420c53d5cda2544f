#include "cluster/Reports.h"

#include "cluster/Hindsight.h"
#include "cluster/JobWording.h"

#include <cmath>

namespace cloister {

namespace {

// 91, not 91.0.
Json reading(const std::optional<double> &value)
{
    return value && std::trunc(*value) == *value ? Json(static_cast<qint64>(*value)) : orNull(value);
}

} // namespace

Json toJson(const Accelerator &accelerator)
{
    return {{"kind", keyword(accelerator.kind)},
            {"model", orNull(accelerator.model)},
            {"total", accelerator.total},
            {"allocated", orNull(accelerator.allocated)},
            {"free", orNull(accelerator.free)}};
}

Json toJson(const Node &node)
{
    return {{"name", node.name},
            {"role", keyword(node.role)},
            {"state", orNull(node.state)},
            {"flags", node.flags},
            {"available", orNull(node.available)},
            {"reason", orNull(node.reason)},
            {"partitions", node.partitions},
            {"arch", orNull(node.arch)},
            {"cpus", orNull(node.cpus)},
            {"allocated_cpus", orNull(node.allocatedCpus)},
            {"memory_bytes", orNull(node.memory)},
            {"allocated_memory_bytes", orNull(node.allocatedMemory)},
            {"accelerators", toJson(node.accelerators)}};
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
    return {{"id", job.id},
            {"raw_id", job.rawId},
            {"tasks", job.taskCount},
            {"name", job.name},
            {"user", orNull(job.user)},
            {"account", orNull(job.account)},
            {"partitions", job.partitions},
            {"state", job.state},
            {"reason", orNull(job.reason)},
            {"nodes", job.nodes},
            {"node_count", orNull(job.nodeCount)},
            {"cpus", orNull(job.cpus)},
            {"memory_bytes", orNull(job.memory)},
            {"gpus", orNull(job.gpus)},
            {"accelerator_kind", job.hasAccelerators() ? Json(keyword(job.acceleratorKind)) : Json()},
            {"accelerators", orNull(job.acceleratorCount())},
            {"submit_time", job.submitTime},
            {"start_time", job.startTime},
            {"end_time", job.endTime},
            {"elapsed_seconds", orNull(job.elapsed)},
            {"time_limit_seconds", orNull(job.timeLimit)},
            {"folder", orNull(job.folder)},
            {"exit_status", orNull(job.exitStatus)},
            {"cpu_efficiency", orNull(cpuEfficiency(job))},
            {"memory_efficiency", orNull(memoryEfficiency(job))},
            {"explanation", orNull(progressText(job))}};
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
