#include "demo/state/SharedFile.h"

#include "base/Json.h"
#include "base/Text.h"
#include "base/Units.h"

#include <QDir>
#include <QLockFile>
#include <QSaveFile>
#include <QStandardPaths>

namespace cloister::demo {

SharedFile::SharedFile(const QString &name, int format)
    : m_path(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/cloister/"_L1 + name)
    , m_format(format)
{
}

void SharedFile::visit(const std::function<void(const nlohmann::json &)> &load,
                       const std::function<nlohmann::json()> &change)
{
    QDir().mkpath(QFileInfo(m_path).path());
    QLockFile lock(m_path + ".lock"_L1);
    const bool canSave = lock.tryLock(2s) && read(load);
    nlohmann::json state = change();
    state["format_version"] = m_format;

    const QByteArray bytes = QByteArray::fromStdString(state.dump());
    QSaveFile file(m_path);
    if (canSave && bytes != m_saved && file.open(QIODevice::WriteOnly)
        && file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) && file.write(bytes) >= 0 && file.flush()
        && file.commit())
        m_saved = bytes;
}

bool SharedFile::read(const std::function<void(const nlohmann::json &)> &load)
{
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly))
        return !file.exists();
    const QByteArray bytes = file.read(16 * MiB);
    if (bytes == m_saved && !bytes.isEmpty())
        return true;
    try {
        const auto state = nlohmann::json::parse(bytes.begin(), bytes.end());
        if (state.at("format_version") != m_format)
            return false;
        load(state);
        m_saved = bytes;
        return true;
    } catch (const nlohmann::json::exception &) {
        return false;
    }
}

} // namespace cloister::demo
