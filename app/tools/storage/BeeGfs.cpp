#include "tools/storage/QuotaTools.h"

#include "base/Command.h"
#include "base/Text.h"

#include <QRegularExpression>

namespace cloister::storage {

Result<QList<Quota>> parseBeeGfsQuota(const QString &text)
{
    static const QRegularExpression title(R"(storage pool (.+) \(ID)");
    const auto limit = [](const QString &cell) { return parseSize(cell, 1) > 0 ? parseSize(cell, 1) : std::nullopt; };
    QList<Quota> quotas;
    QString pool;
    bool isInTable = false;
    for (const QString &line : text.split(u'\n')) {
        // "hard" heads two columns, so they are read by position.
        const QStringList cells = line.trimmed().split(u',');
        if (const auto match = title.match(line); match.hasMatch())
            pool = match.captured(1);
        else if (line.trimmed().startsWith("name,id,size,hard"_L1, Qt::CaseInsensitive))
            isInTable = true;
        else if (isInTable && cells.size() == 6 && parseSize(cells[2], 1))
            quotas << Quota{.path = pool,
                            .owner = cells[0],
                            .tool = "beegfs-ctl",
                            .space = {.used = parseSize(cells[2], 1), .hard = limit(cells[3])},
                            .files = {.used = parseSize(cells[4], 1), .hard = limit(cells[5])}};
    }
    if (quotas.isEmpty())
        return fail(unexpectedOutput("beegfs-ctl", text));
    return quotas;
}

} // namespace cloister::storage
