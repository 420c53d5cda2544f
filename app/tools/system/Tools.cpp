#include "tools/system/Tools.h"

namespace cloister::machine {

Query<QStringList> missingToolsQuery(const QStringList &names)
{
    return makeQuery<QStringList>(Command::fromScript("find-tools", names), [](const QString &text) {
        QStringList missing;
        for (const QString &line : text.split(u'\n')) {
            if (line.endsWith(u'\t'))
                missing << line.chopped(1);
        }
        return missing;
    });
}

} // namespace cloister::machine
