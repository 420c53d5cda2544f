#include "tools/storage/QuotaTools.h"

#include "base/Command.h"
#include "base/Text.h"

#include <QRegularExpression>

namespace cloister::storage {

namespace {

QList<Disk> readDiskRows(const QString &text, qint64 unit)
{
    static const QRegularExpression row(R"(^(\S.*?)\s+(\d[\d.]*\w?)\s+(\d[\d.]*\w?)\s+\S+\s+(?:\d+%|-)\s+(/.*)$)",
                                        QRegularExpression::MultilineOption);
    const bool hasTypes = splitWords(text.section(u'\n', 0, 0)).value(1) == u"Type";
    QList<Disk> disks;
    for (const QRegularExpressionMatch &match : row.globalMatch(text)) {
        QStringList start = splitWords(match.captured(1));
        Disk disk{.quota = {.path = match.captured(4).trimmed(), .scope = Quota::Scope::Disk, .tool = "df"}};
        if (hasTypes && start.size() > 1)
            disk.type = start.takeLast();
        disk.device = start.join(u' ');
        // A file system with no fixed number of inodes reports zeros.
        if (const auto total = parseSize(match.capturedView(2), unit); total > 0)
            disk.quota.space = {.used = parseSize(match.capturedView(3), unit), .hard = total};
        disks << disk;
    }
    return disks;
}

} // namespace

Result<QList<Disk>> parseDiskFree(const QString &blocks, const QString &inodes)
{
    QList<Disk> disks = readDiskRows(blocks, KiB);
    if (disks.isEmpty())
        return fail(unexpectedOutput("df", blocks));
    const QList<Disk> counts = inodes.contains("Inodes"_L1) ? readDiskRows(inodes, 1) : QList<Disk>();
    for (qsizetype i = 0; i < std::min(disks.size(), counts.size()); ++i)
        disks[i].quota.files = counts[i].quota.space;
    return disks;
}

} // namespace cloister::storage
