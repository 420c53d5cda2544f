#include "store/TrustFile.h"

#include "base/Text.h"
#include "store/JsonFields.h"

namespace cloister::store {

namespace {

constexpr int trustFormat = 1;

QString trustPath()
{
    return configFolder() + "/trusted.json"_L1;
}

} // namespace

Result<QStringList> loadTrusted()
{
    return readStoredFields(trustPath(), trustFormat, {"sha256"},
                            [](const JsonFields &fields) { return fields.texts("sha256"); });
}

Result<void> addTrusted(const QString &digest)
{
    return rewriteStoredFile(trustPath(), [&digest] {
        return loadTrusted().map([&digest](QStringList digests) {
            constexpr qsizetype kept = 1000;
            digests.removeAll(digest);
            digests.prepend(digest);
            return Json{{"format_version", trustFormat}, {"sha256", digests.mid(0, kept)}};
        });
    });
}

} // namespace cloister::store
