#include "tools/software/Tar.h"

#include "base/Text.h"

#include <QHash>

#include <numeric>

namespace cloister::tar {

namespace {

constexpr qint64 blockSize = 512;

tl::unexpected<Failure> refusal(const QString &message)
{
    return fail({"tar", message});
}

QByteArray headerText(const QByteArray &header, qsizetype start, qsizetype length)
{
    return header.mid(start, qsizetype(qstrnlen(header.constData() + start, length)));
}

std::optional<qint64> headerNumber(const QByteArray &header, qsizetype start, qsizetype length)
{
    bool isOctal = false;
    const qint64 number = headerText(header, start, length).trimmed().toLongLong(&isOctal, 8);
    return isOctal && number >= 0 ? std::optional(number) : std::nullopt;
}

bool hasRightSum(const QByteArray &header)
{
    const QByteArray blanked = QByteArray(header).replace(148, 8, "        ");
    return headerNumber(header, 148, 8)
           == std::accumulate(blanked.begin(), blanked.end(), 0, [](int sum, char c) { return sum + uchar(c); });
}

// Each record is "LENGTH KEY=VALUE\n".
void readPaxRecords(QByteArrayView data, QHash<QByteArray, QByteArray> &values)
{
    while (!data.isEmpty()) {
        const qsizetype space = data.indexOf(' ');
        const qsizetype length = space > 0 ? data.first(space).toInt() : 0;
        if (length <= space + 1 || length > data.size())
            return;
        const QByteArray record = data.first(length - 1).sliced(space + 1).toByteArray();
        values.insert(record.left(record.indexOf('=')), record.mid(record.indexOf('=') + 1));
        data = data.sliced(length);
    }
}

Entry entryOf(const QByteArray &header, const QHash<QByteArray, QByteArray> &overrides, Bytes size)
{
    using Kind = Entry::Kind;
    static const QHash<char, Kind> kinds{{'\0', Kind::File},    {'0', Kind::File},         {'7', Kind::File},
                                         {'1', Kind::HardLink}, {'2', Kind::SymbolicLink}, {'5', Kind::Folder}};
    const bool isPosix = headerText(header, 257, 6) == "ustar";
    const QByteArray prefix = isPosix ? headerText(header, 345, 155) : QByteArray();
    const QByteArray name = (prefix.isEmpty() ? prefix : prefix + '/') + headerText(header, 0, 100);
    return {QString::fromUtf8(overrides.value("path", name)), kinds.value(header[156], Kind::Special),
            QString::fromUtf8(overrides.value("linkpath", headerText(header, 157, 100))), size};
}

bool skip(const Read &read, Bytes count)
{
    for (; count > 0; count -= MiB) {
        if (read(std::min(count, MiB)).size() < std::min(count, MiB))
            return false;
    }
    return true;
}

QStringList partsOf(const QString &path)
{
    QStringList parts = path.split(u'/', Qt::SkipEmptyParts);
    parts.removeAll(u".");
    return parts;
}

// Follows the archive's own links as the kernel would, since "link/.." is not where it seems to be.
bool staysInside(const QString &path, const QString &folder, const QHash<QString, QString> &links)
{
    constexpr int mostHops = 40;
    QStringList reached;
    QStringList ahead = partsOf(path);
    if (path.startsWith(u'/') || ahead.value(0) != folder)
        return false;
    for (int hops = 0; !ahead.isEmpty();) {
        if (const QString part = ahead.takeFirst(); part != u"..") {
            reached << part;
        } else if (reached.size() > 1) {
            reached.removeLast();
        } else {
            return false;
        }
        if (const auto link = links.constFind(reached.join(u'/')); link != links.cend()) {
            if (link->startsWith(u'/') || reached.size() == 1 || ++hops > mostHops)
                return false;
            reached.removeLast();
            ahead = partsOf(*link) + ahead;
        }
    }
    return true;
}

Result<void> checkEntry(const Entry &entry, const QString &folder, const QHash<QString, QString> &links)
{
    const QStringList parts = partsOf(entry.path);
    if (parts.isEmpty() && entry.kind == Entry::Kind::Folder && !entry.path.startsWith(u'/'))
        return {};
    // tar reads the next header straight after a folder or a link, so their contents could hide entries from this list.
    if (entry.kind != Entry::Kind::File && entry.kind != Entry::Kind::Special && entry.size > 0)
        return refusal(Tr::tr("It is damaged at %1.").arg(excerpt(entry.path)));
    if (entry.kind == Entry::Kind::Special)
        return refusal(
            Tr::tr("It holds something that is neither a file, a folder nor a link: %1").arg(excerpt(entry.path)));
    const bool isInside = !parts.contains(u"..") && staysInside(entry.path, folder, links);
    if (entry.target.isEmpty() && !isInside)
        return refusal(Tr::tr("It has a path outside its folder: %1").arg(excerpt(entry.path)));
    // A hard link to a symbolic one would carry its relative target to another depth.
    const bool isBadTwin =
        entry.kind == Entry::Kind::HardLink
        && (!staysInside(entry.target, folder, links) || links.contains(partsOf(entry.target).join(u'/')));
    if (!isInside || isBadTwin)
        return refusal(Tr::tr("It has a link that leads outside its folder: %1 → %2")
                           .arg(excerpt(entry.path), excerpt(entry.target)));
    for (qsizetype depth = 1; depth < parts.size() && !links.isEmpty(); ++depth) {
        if (links.contains(parts.first(depth).join(u'/')))
            return refusal(Tr::tr("It has a path that goes through a link: %1").arg(excerpt(entry.path)));
    }
    return {};
}

// Headers of these types hold the next entry's long names.
void readOverrides(char type, const QByteArray &data, QHash<QByteArray, QByteArray> &overrides)
{
    if (type == 'x')
        readPaxRecords(data, overrides);
    else
        overrides.insert(type == 'L' ? "path" : "linkpath", data.constData());
}

} // namespace

Result<QList<Entry>> listEntries(const Read &read)
{
    const auto cutShort = refusal(Tr::tr("It is truncated: it ends before its last file does."));
    QList<Entry> entries;
    QHash<QByteArray, QByteArray> overrides;
    for (Bytes total = 0;;) {
        const QByteArray header = read(blockSize);
        if (header.count('\0') == blockSize)
            return entries;
        if (header.size() < blockSize && total > 0)
            return cutShort;
        if (header.size() < blockSize || !hasRightSum(header))
            return refusal(total == 0 ? Tr::tr("It is not a tar archive.") : Tr::tr("It is damaged."));

        const Bytes size =
            overrides.contains("size") ? overrides["size"].toLongLong() : headerNumber(header, 124, 12).value_or(-1);
        if (size < 0 || size > largestContents - total || entries.size() >= mostEntries)
            return refusal(Tr::tr("It holds more than the limit of %1 or %2 files.")
                               .arg(formatSize(largestContents), formatCount(mostEntries)));
        const Bytes padded = (size + blockSize - 1) / blockSize * blockSize;
        total += blockSize + padded;
        const char type = header[156];
        if (size < MiB && QByteArrayView("LKx").contains(type)) {
            readOverrides(type, read(padded).left(size), overrides);
        } else if (!skip(read, padded)) {
            return cutShort;
        } else if (type != 'g') {
            entries << entryOf(header, std::exchange(overrides, {}), size);
        }
    }
}

Result<QString> soleFolder(const QList<Entry> &entries)
{
    QString folder;
    QHash<QString, QString> links;
    for (const Entry &entry : entries) {
        const QStringList parts = partsOf(entry.path);
        if (folder.isEmpty() && !entry.path.startsWith(u'/') && parts.value(0) != u".."
            && (parts.size() > 1 || entry.kind == Entry::Kind::Folder))
            folder = parts.value(0);
        if (entry.kind != Entry::Kind::SymbolicLink)
            continue;
        // A second link of the same name would hide where the first one leads.
        if (links.value(parts.join(u'/'), entry.target) != entry.target)
            return refusal(Tr::tr("It holds two different links named %1.").arg(excerpt(entry.path)));
        links.insert(parts.join(u'/'), entry.target);
    }
    for (const Entry &entry : entries) {
        if (const auto safe = checkEntry(entry, folder, links); !safe)
            return fail(safe.error());
    }
    return folder;
}

} // namespace cloister::tar
