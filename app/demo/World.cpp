#include "demo/World.h"

#include "model/Json.h"
#include "model/Text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QLockFile>
#include <QSaveFile>

namespace nlohmann {

template<>
struct adl_serializer<QMap<QString, QList<int>>>
{
    static void to_json(json &to, const QMap<QString, QList<int>> &map)
    {
        to = json::object();
        for (const auto &[node, indices] : map.asKeyValueRange())
            to[node.toStdString()] = indices;
    }

    static void from_json(const json &from, QMap<QString, QList<int>> &map)
    {
        for (const auto &[node, indices] : from.items())
            map.insert(QString::fromStdString(node), indices.get<QList<int>>());
    }
};

} // namespace nlohmann

namespace cloister {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Environment, prefix, python, arch, packageCount, condaProfile,
                                                hasJupyter)
} // namespace cloister

namespace cloister::demo {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SimJob, id, name, user, account, partition, state, reason, gpus,
                                                nodeCount, submitted, notBefore, started, ended, limit, runFor, load,
                                                placement, comment, folder, log, array, task, throttle, after, cpus,
                                                memory, held, isInteractive)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Simulation, now, nextId, jobs, environments)

namespace {

constexpr int worldFormat = 1;

QByteArray serialise(Simulation simulation)
{
    // The clock alone is not worth a write every second.
    simulation.now -= simulation.now % 10;
    nlohmann::json json = simulation;
    json["format_version"] = worldFormat;
    return QByteArray::fromStdString(json.dump());
}

} // namespace

World::World(QString path)
    : m_path(std::move(path))
{
}

void World::visit(const std::function<void(Simulation &)> &action)
{
    QDir().mkpath(QFileInfo(m_path).path());
    QLockFile lock(m_path + ".lock"_L1);
    // Where the file cannot be used, the demo still runs, from memory.
    const bool canSave = lock.tryLock(2s) && load();
    m_simulation.advanceTo(QDateTime::currentSecsSinceEpoch());
    action(m_simulation);

    const QByteArray bytes = serialise(m_simulation);
    QSaveFile file(m_path);
    if (canSave && bytes != m_saved && file.open(QIODevice::WriteOnly)
        && file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) && file.write(bytes) >= 0 && file.commit())
        m_saved = bytes;
}

// False for a damaged or newer file, which is left as it is.
bool World::load()
{
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly))
        return !file.exists();
    const QByteArray bytes = file.read(16 * MiB);
    if (bytes == m_saved && !bytes.isEmpty())
        return true;
    try {
        const auto json = nlohmann::json::parse(bytes.begin(), bytes.end());
        if (json.at("format_version") != worldFormat)
            return false;
        m_simulation = json.get<Simulation>();
        m_saved = bytes;
        return true;
    } catch (const nlohmann::json::exception &) {
        return false;
    }
}

} // namespace cloister::demo
