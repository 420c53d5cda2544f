#include "remote/files/SourceFile.h"

#include "remote/files/LocalTree.h"
#include "remote/files/TransferTally.h"

#include <fcntl.h>
#include <openssl/evp.h>
#include <sys/stat.h>

namespace cloister {

namespace {

// It may have become a link or a pipe since it was listed.
FileDescriptor openForReading(const QByteArray &path)
{
    return FileDescriptor(open(path.constData(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
}

// Fewer bytes only at the end of the file.
std::optional<QByteArray> readAt(const FileDescriptor &file, Bytes offset, Bytes size)
{
    QByteArray bytes(size, Qt::Uninitialized);
    for (Bytes done = 0; done < bytes.size();) {
        const ssize_t count = pread(file.number(), bytes.data() + done, size_t(size - done), offset + done);
        if (count < 0)
            return std::nullopt;
        if (count == 0)
            bytes.truncate(done);
        done += count;
    }
    return bytes;
}

} // namespace

SourceFile::SourceFile(const TreeEntry &listed)
    : m_listed(listed)
    , m_file(openForReading(listed.path))
    , m_openError(errno)
{
}

Result<QByteArray> SourceFile::read(Bytes offset, Bytes size) const
{
    if (!m_file.isOpen())
        return fail(
            {.message = m_openError == ENOENT ? sourceChangedReason() : notReadReason(qt_error_string(m_openError))});
    auto bytes = readAt(m_file, offset, size);
    struct stat facts = {};
    if (!bytes || fstat(m_file.number(), &facts) != 0)
        return fail({.message = notReadReason(qt_error_string())});
    if (bytes->size() != size || !entryFromStat(facts).isUnchangedSince(m_listed))
        return fail({.message = sourceChangedReason()});
    return std::move(*bytes);
}

// OpenSSL uses the processor's instructions for this, and QCryptographicHash does not.
QByteArray checksumOfStart(const QByteArray &path, Bytes size)
{
    const FileDescriptor file = openForReading(path);
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    if (EVP_DigestInit(hash.get(), EVP_sha256()) != 1)
        return {};
    for (Bytes done = 0; done < size;) {
        const QByteArray piece = readAt(file, done, std::min(MiB, size - done)).value_or(QByteArray());
        if (piece.isEmpty() || isTransferStopped())
            return {};
        EVP_DigestUpdate(hash.get(), piece.constData(), size_t(piece.size()));
        done += piece.size();
    }
    QByteArray digest(EVP_MD_get_size(EVP_sha256()), Qt::Uninitialized);
    EVP_DigestFinal(hash.get(), reinterpret_cast<uchar *>(digest.data()), nullptr);
    return digest.toHex();
}

} // namespace cloister
