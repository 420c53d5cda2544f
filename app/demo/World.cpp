#include "demo/World.h"

#include "model/Json.h"
#include "model/Text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QLockFile>
#include <QSaveFile>

namespace nlohmann {

template<typename T>
struct adl_serializer<QMap<QString, T>>
{
    static void to_json(json &to, const QMap<QString, T> &map)
    {
        to = json::object();
        for (const auto &[key, value] : map.asKeyValueRange())
            to[key.toStdString()] = value;
    }

    static void from_json(const json &from, QMap<QString, T> &map)
    {
        for (const auto &item : from.items())
            map.insert(QString::fromStdString(item.key()), item.value().get<T>());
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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SimFile, path, size, count, modified)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SimBuild, prefix, started, packages, lines, isCancelled)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Simulation, now, nextId, jobs, environments, packages, builds, files,
                                                isPod)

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

World::World(QString path, Simulation start)
    : m_path(std::move(path))
    , m_simulation(std::move(start))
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
