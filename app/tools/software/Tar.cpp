#include "tools/software/Tar.h"

#include "base/Text.h"

#include <QFile>
#include <QHash>

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <memory>

namespace cloister::tar {

namespace {

tl::unexpected<Failure> refusal(const QString &message)
{
    return fail({"tar", message});
}

tl::unexpected<Failure> damageAt(const QString &path)
{
    return refusal(Tr::tr("It is damaged at %1.").arg(excerpt(path)));
}

tl::unexpected<Failure> specialFile(const QString &path)
{
    return refusal(Tr::tr("It holds something that is neither a file, a folder nor a link: %1").arg(excerpt(path)));
}

// Hands libarchive one block at a time. Its own gzip filter ignores the checksum, so zlib does that part.
struct TarInput
{
    std::unique_ptr<gzFile_s, decltype(&gzclose)> file;
    IsUnwanted isUnwanted;
    QByteArray block = QByteArray(512, '\0');
    bool hasEnded = false;
    Bytes nextHeader = 0;
    Result<void> verdict;

    int readBlock()
    {
        const bool isHeader = gztell(file.get()) == nextHeader;
        const int size = isUnwanted() ? -1 : gzread(file.get(), block.data(), unsigned(block.size()));
        hasEnded = size < block.size();
        if (isHeader && !hasEnded)
            checkHeader();
        return size;
    }

    // libarchive passes over odd types, and the size of a folder or link. The cluster's tar may not.
    void checkHeader()
    {
        const char type = block[156];
        const auto field = [this](int start, int size) { return block.sliced(start, size).split('\0').first(); };
        bool isOctal = false;
        const Bytes size = field(124, 12).trimmed().toUInt(&isOctal, 8);
        if (isOctal && QByteArrayView("LKxg").contains(type)) // It only describes the next header
            nextHeader += 512 + (size + 511) / 512 * 512;
        else if (type != '\0' && !QByteArrayView("01257").contains(type))
            verdict = specialFile(QString::fromUtf8(field(0, 100)));
        else if (QByteArrayView("125").contains(type) && (size > 0 || !isOctal))
            verdict = damageAt(QString::fromUtf8(field(0, 100)));
    }
};

Entry entryOf(archive_entry *header)
{
    using Kind = Entry::Kind;
    static const QHash<mode_t, Kind> kinds{
        {AE_IFREG, Kind::File}, {AE_IFDIR, Kind::Folder}, {AE_IFLNK, Kind::SymbolicLink}};
    const char *twin = archive_entry_hardlink(header);
    return {QString::fromUtf8(archive_entry_pathname(header)),
            twin ? Kind::HardLink : kinds.value(archive_entry_filetype(header), Kind::Special),
            QString::fromUtf8(twin ? twin : archive_entry_symlink(header)), archive_entry_size(header)};
}

Result<QList<Entry>> readEntries(TarInput &input)
{
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    archive_read_support_format_tar(reader.get());
    // On macOS it would leave out a file named ._x, taking it for the attributes of x.
    archive_read_set_format_option(reader.get(), "tar", "mac-ext", nullptr);
    const auto supply = [](archive *, void *source, const void **bytes) -> la_ssize_t {
        *bytes = static_cast<TarInput *>(source)->block.constData();
        return static_cast<TarInput *>(source)->readBlock();
    };
    if (archive_read_open(reader.get(), &input, nullptr, supply, nullptr) != ARCHIVE_OK)
        return refusal(Tr::tr("It is not a tar archive."));

    const auto brokenOff = [&input] {
        return refusal(input.hasEnded ? Tr::tr("It is truncated: it ends before its last file does.")
                                      : Tr::tr("It is damaged."));
    };
    QList<Entry> entries;
    archive_entry *header = nullptr;
    for (Bytes total = 0;; total += entries.last().size) {
        const int status = archive_read_next_header(reader.get(), &header);
        if (!input.verdict && status != ARCHIVE_RETRY)
            return fail(input.verdict.error());
        // libarchive also ends without complaint where the end mark is missing.
        if (status == ARCHIVE_EOF && archive_filter_bytes(reader.get(), 0) > archive_read_header_position(reader.get()))
            return entries;
        // It warns of a name that the locale cannot spell, and gives the name's bytes.
        if ((status != ARCHIVE_OK && status != ARCHIVE_WARN) || !archive_entry_pathname(header))
            return brokenOff();
        entries << entryOf(header);
        if (entries.last().size < 0 || entries.last().size > largestContents - total || entries.size() > mostEntries)
            return refusal(Tr::tr("It holds more than the limit of %1 or %2 files.")
                               .arg(formatSize(largestContents), formatCount(mostEntries)));
        if (archive_read_data_skip(reader.get()) != ARCHIVE_OK)
            return brokenOff();
        input.nextHeader = archive_filter_bytes(reader.get(), 0);
    }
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
        return damageAt(entry.path);
    if (entry.kind == Entry::Kind::Special)
        return specialFile(entry.path);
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

} // namespace

Result<QList<Entry>> listEntries(const QString &path, const IsUnwanted &isUnwanted)
{
    TarInput input{{gzopen(QFile::encodeName(path).constData(), "rbe"), gzclose}, isUnwanted};
    auto entries = readEntries(input);
    // gzip's checksum comes at the very end.
    while (entries && !input.hasEnded)
        input.readBlock();
    int status = Z_OK;
    const char *words = gzerror(input.file.get(), &status);
    if (status != Z_OK)
        return fail({"gzip", Tr::tr("It is truncated or damaged."), QString::fromUtf8(words)});
    return entries;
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
