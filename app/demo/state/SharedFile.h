#pragma once

#include <QByteArray>
#include <QString>

#include <functional>
#include <nlohmann/json_fwd.hpp>

namespace cloister::demo {

// A simulation's state, shared with every other copy of Cloister. Where the file cannot be used, or is damaged or
// newer, it is left as it is and the simulation runs from memory.
class SharedFile
{
public:
    SharedFile(const QString &name, int format);

    // Under a lock: has `load` read what others saved, if anything, and saves what `change` then gives.
    // `load` may throw what nlohmann_json does.
    void visit(const std::function<void(const nlohmann::json &)> &load, const std::function<nlohmann::json()> &change);

private:
    bool read(const std::function<void(const nlohmann::json &)> &load);

    QString m_path;
    int m_format;
    QByteArray m_saved;
};

} // namespace cloister::demo
