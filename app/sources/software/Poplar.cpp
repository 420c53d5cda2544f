#include "sources/software/Poplar.h"

namespace cloister::poplar {

Query<QList<PoplarSdk>> sdksQuery(const Choices &choices)
{
    const Command list{.program = "find",
                       .arguments = {choices.identity.home, "-maxdepth", "1", "-type", "d", "-name", "poplar_sdk-*"}};
    return makeQuery<QList<PoplarSdk>>(list, [](const QString &text) {
        QList<PoplarSdk> sdks;
        for (const QString &path : text.split(u'\n', Qt::SkipEmptyParts))
            sdks << PoplarSdk{path};
        return sdks;
    });
}

} // namespace cloister::poplar
