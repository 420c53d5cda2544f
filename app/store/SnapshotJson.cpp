#include "store/SnapshotJson.h"

#include <QHash>
#include <QTimeZone>

#include <stdexcept>

namespace cloister::store {

namespace {

// Each record is a list of its fields, in this order, which is part of the format.
template<typename T, typename Record>
concept RecordOf = std::same_as<std::remove_const_t<T>, Record>;

auto keptFields(RecordOf<Accelerator> auto &it)
{
    return std::tie(it.kind, it.model, it.gres, it.total, it.allocated, it.free);
}

auto keptFields(RecordOf<Node> auto &it)
{
    return std::tie(it.role, it.state, it.flags, it.available, it.reason, it.partitions, it.arch, it.cpus, it.memory,
                    it.accelerators, it.isStandalone);
}

auto keptFields(RecordOf<Job> auto &it)
{
    return std::tie(it.id, it.name, it.partitions, it.state, it.reason, it.nodes, it.nodeList, it.gpus, it.gpuModel,
                    it.acceleratorKind, it.otherAccelerators, it.submitTime, it.elapsed, it.timeLimit, it.taskCount,
                    it.taskStates);
}

auto keptFields(RecordOf<Usage> auto &it)
{
    return std::tie(it.used, it.soft, it.hard, it.graceExpired, it.unreliable);
}

auto keptFields(RecordOf<Quota> auto &it)
{
    return std::tie(it.scope, it.owner, it.space, it.files);
}

auto keptFields(RecordOf<StorageArea> auto &it)
{
    return std::tie(it.label, it.path, it.quotas, it.updated);
}

template<typename T>
concept IsOptional = std::same_as<T, std::optional<typename T::value_type>>;
template<typename T>
concept IsList = std::same_as<T, QList<typename T::value_type>>;
template<typename T>
concept IsRecord = requires(T &record) { keptFields(record); };
using Counts = QMap<QString, qint64>;

template<typename T>
Json packed(const T &value)
{
    if constexpr (IsOptional<T>) {
        return value ? packed(*value) : Json();
    } else if constexpr (IsList<T>) {
        return jsonList(value, packed<typename T::value_type>);
    } else if constexpr (IsRecord<T>) {
        return std::apply([](const auto &...field) { return Json::array({packed(field)...}); }, keptFields(value));
    } else if constexpr (std::same_as<T, Counts>) {
        return Json::array({packed(value.keys()), packed(value.values())});
    } else if constexpr (std::is_enum_v<T>) {
        return keyword(value);
    } else if constexpr (std::same_as<T, QDateTime>) {
        return value.isValid() ? Json(value.toSecsSinceEpoch()) : Json();
    } else {
        return value;
    }
}

// Numbers go into sums and products, so a damaged one must not get in.
qint64 numberUpTo(const Json &json, qint64 most)
{
    if (!json.is_number_integer() || json.get<qint64>() < 0 || json.get<qint64>() > most)
        throw std::out_of_range("a number is out of range");
    return json.get<qint64>();
}

const QStringList &keywordsOf(Accelerator::Kind /*type*/)
{
    return acceleratorKeywords();
}

const QStringList &keywordsOf(Node::Role /*type*/)
{
    return roleKeywords();
}

const QStringList &keywordsOf(Quota::Scope /*type*/)
{
    return scopeKeywords();
}

qsizetype positionOfKeyword(const Json &json, const QStringList &keywords)
{
    const qsizetype position = keywords.indexOf(json.get<QString>());
    if (position < 0)
        throw std::out_of_range("a word is not known");
    return position;
}

template<typename T>
void unpackPlain(const Json &json, T &value)
{
    constexpr qint64 longestTime = qint64(1) << 36;
    if constexpr (std::same_as<T, QDateTime>)
        value = json.is_null() ? T() : T::fromSecsSinceEpoch(numberUpTo(json, longestTime), QTimeZone::UTC);
    else if constexpr (std::same_as<T, Seconds>)
        value = Seconds(numberUpTo(json, longestTime));
    else if constexpr (std::is_enum_v<T>)
        value = static_cast<T>(positionOfKeyword(json, keywordsOf(T())));
    else if constexpr (std::signed_integral<T>)
        value = static_cast<T>(numberUpTo(json, std::numeric_limits<T>::max()));
    else
        json.get_to(value);
}

template<typename T>
void unpack(const Json &json, T &value)
{
    if constexpr (IsOptional<T>) {
        if (!json.is_null())
            unpack(json, value.emplace());
    } else if constexpr (IsList<T>) {
        for (const Json &item : json.get_ref<const Json::array_t &>())
            unpack(item, value.emplace_back());
    } else if constexpr (IsRecord<T>) {
        size_t position = 0;
        std::apply([&](auto &...field) { (unpack(json.at(position++), field), ...); }, keptFields(value));
    } else if constexpr (std::same_as<T, Counts>) {
        for (size_t position = 0; position < json.at(0).size(); ++position)
            unpack(json.at(1).at(position), value[json.at(0).at(position).get<QString>()]);
    } else {
        unpackPlain(json, value);
    }
}

// In columns, which parse several times faster than as many small lists.
Json packNodes(const QList<Node> &nodes)
{
    Json shapes = Json::array();
    QHash<QByteArray, qsizetype> shapeNumbers;
    QStringList names;
    QList<qsizetype> shapeOf;
    QList<std::optional<int>> cpus;
    QList<std::optional<Bytes>> memory;
    for (const Node &node : nodes) {
        Json shape = packed(node);
        const QByteArray key = QByteArray::fromStdString(shape.dump());
        if (!shapeNumbers.contains(key)) {
            shapeNumbers.insert(key, std::ssize(shapes));
            shapes.push_back(std::move(shape));
        }
        names << node.name;
        shapeOf << shapeNumbers.value(key);
        cpus << node.allocatedCpus;
        memory << node.allocatedMemory;
    }
    return {{"shapes", shapes},
            {"name", packed(names)},
            {"shape", packed(shapeOf)},
            {"allocated_cpus", packed(cpus)},
            {"allocated_memory", packed(memory)}};
}

QList<Node> unpackNodes(const Json &json)
{
    QList<Node> shapes;
    unpack(json.at("shapes"), shapes);
    const Json &names = json.at("name");
    const Json &shapeOf = json.at("shape");
    const Json &cpus = json.at("allocated_cpus");
    const Json &memory = json.at("allocated_memory");
    QList<Node> nodes;
    nodes.reserve(std::ssize(names));
    for (size_t row = 0; row < names.size(); ++row) {
        Node &node = nodes.emplace_back(shapes.at(numberUpTo(shapeOf.at(row), shapes.size() - 1)));
        unpack(names.at(row), node.name);
        unpack(cpus.at(row), node.allocatedCpus);
        unpack(memory.at(row), node.allocatedMemory);
    }
    return nodes;
}

} // namespace

Json snapshotToJson(const Snapshot &snapshot)
{
    return {{"time", packed(snapshot.time)},
            {"site_name", snapshot.siteName},
            {"user", snapshot.user},
            {"host", snapshot.hostName},
            {"has_scheduler", snapshot.hasScheduler},
            {"login_asks", snapshot.loginAsks},
            {"nodes", packNodes(snapshot.nodes)},
            {"jobs", packed(snapshot.jobs)},
            {"storage", packed(snapshot.storage)}};
}

Snapshot snapshotFromJson(const Json &json)
{
    Snapshot snapshot{.nodes = unpackNodes(json.at("nodes"))};
    unpack(json.at("time"), snapshot.time);
    unpack(json.at("site_name"), snapshot.siteName);
    unpack(json.at("user"), snapshot.user);
    unpack(json.at("host"), snapshot.hostName);
    unpack(json.at("has_scheduler"), snapshot.hasScheduler);
    unpack(json.at("login_asks"), snapshot.loginAsks);
    unpack(json.at("jobs"), snapshot.jobs);
    for (Job &job : snapshot.jobs)
        job.setState(job.state);
    unpack(json.at("storage"), snapshot.storage);
    if (!snapshot.time.isValid())
        throw std::out_of_range("it has no time");
    return snapshot;
}

} // namespace cloister::store
