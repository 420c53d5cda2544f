#include "store/TrustFile.h"

#include "store/StoredFile.h"

namespace cloister::store {

namespace {

StoredFile<QStringList> storedDigests()
{
    constexpr qsizetype kept = 1000;
    const auto read = [](const JsonFields &fields) { return fields.texts("sha256"); };
    const auto write = [](const QStringList &digests) { return Json{{"sha256", digests.mid(0, kept)}}; };
    return {configFolder() + "/trusted.json"_L1, 1, {"sha256"}, read, write};
}

} // namespace

Result<QStringList> loadTrusted()
{
    return storedDigests().load();
}

Result<void> addTrusted(const QString &digest)
{
    return storedDigests().update([&digest](QStringList &digests) {
        digests.removeAll(digest);
        digests.prepend(digest);
    });
}

} // namespace cloister::store
