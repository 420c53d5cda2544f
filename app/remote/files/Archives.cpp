#include "remote/files/Archives.h"

#include "base/Text.h"

#include <QHash>

#include <archive.h>
#include <archive_entry.h>

namespace cloister {

namespace {

Failure archiveFailure(archive *handle)
{
    return {"tar", Tr::tr("A batch of files could not be packed or unpacked."),
            QString::fromUtf8(archive_error_string(handle))};
}

la_ssize_t appendToBytes(archive * /*handle*/, void *bytes, const void *data, size_t size)
{
    static_cast<QByteArray *>(bytes)->append(static_cast<const char *>(data), qsizetype(size));
    return la_ssize_t(size);
}

} // namespace

ArchiveWriter::ArchiveWriter()
    : m_archive(archive_write_new())
{
    archive_write_set_format_pax(m_archive);
    archive_write_set_format_option(m_archive, "pax", "hdrcharset", "BINARY");
    archive_write_set_bytes_per_block(m_archive, 0);
    archive_write_open(m_archive, &m_bytes, nullptr, appendToBytes, nullptr);
}

ArchiveWriter::~ArchiveWriter()
{
    archive_write_free(m_archive);
}

void ArchiveWriter::add(const QByteArray &name, const TreeEntry &entry, QByteArrayView contents)
{
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(), archive_entry_free);
    archive_entry_copy_pathname(header.get(), name.constData());
    archive_entry_set_size(header.get(), contents.size());
    const auto seconds = floor<Seconds>(entry.version.modified);
    archive_entry_set_mtime(header.get(), seconds.count(), (entry.version.modified - seconds).count());
    if (entry.isFolder()) {
        archive_entry_set_mode(header.get(), AE_IFDIR | mode_t(entry.mode) | 0700);
    } else if (entry.isFile()) {
        archive_entry_set_mode(header.get(), AE_IFREG | mode_t(entry.mode));
    } else {
        archive_entry_set_mode(header.get(), AE_IFLNK | 0777);
        archive_entry_copy_symlink(header.get(), entry.target.constData());
    }
    m_hasFailed = m_hasFailed || archive_write_header(m_archive, header.get()) != ARCHIVE_OK
                  || (!contents.isEmpty()
                      && archive_write_data(m_archive, contents.data(), size_t(contents.size())) != contents.size());
}

Result<QByteArray> ArchiveWriter::finish()
{
    if (m_hasFailed || archive_write_close(m_archive) != ARCHIVE_OK)
        return fail(archiveFailure(m_archive));
    return std::move(m_bytes);
}

Result<QHash<QByteArray, QByteArray>> readArchive(const QByteArray &bytes)
{
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    archive_read_support_format_tar(reader.get());
    // On macOS it would take a file named ._x for the attributes of x.
    archive_read_set_format_option(reader.get(), "tar", "mac-ext", nullptr);
    QHash<QByteArray, QByteArray> files;
    archive_entry *header = nullptr;
    int status = archive_read_open_memory(reader.get(), bytes.constData(), size_t(bytes.size()));
    while (status == ARCHIVE_OK && (status = archive_read_next_header(reader.get(), &header)) == ARCHIVE_OK) {
        const Bytes size = archive_entry_size(header);
        if (archive_entry_filetype(header) != AE_IFREG || archive_entry_hardlink(header) || size > bytes.size())
            continue;
        QByteArray contents(size, Qt::Uninitialized);
        if (size > 0 && archive_read_data(reader.get(), contents.data(), size_t(size)) != size)
            return fail(archiveFailure(reader.get()));
        files.insert(archive_entry_pathname(header), contents);
    }
    if (status != ARCHIVE_EOF)
        return fail(archiveFailure(reader.get()));
    return files;
}

} // namespace cloister
