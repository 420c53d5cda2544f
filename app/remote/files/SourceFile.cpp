#include "remote/files/SourceFile.h"

#include "remote/files/TransferTally.h"
#include "remote/system/FileAccess.h"
#include "remote/system/FileListing.h"

#include <cerrno>
#include <openssl/evp.h>

namespace cloister {

SourceFile::SourceFile(const TreeEntry &listed)
    : m_listed(listed)
    , m_file(os::openForReading(listed.path))
    , m_openError(errno)
{
}

Result<QByteArray> SourceFile::read(Bytes offset, Bytes size) const
{
    if (!m_file.isOpen())
        return fail(
            {.message = m_openError == ENOENT ? sourceChangedReason() : notReadReason(qt_error_string(m_openError))});
    auto bytes = os::readAt(m_file, offset, size);
    const auto facts = bytes ? os::entryOf(m_file) : std::nullopt;
    if (!bytes || !facts)
        return fail({.message = notReadReason(qt_error_string())});
    if (bytes->size() != size || !facts->isUnchangedSince(m_listed))
        return fail({.message = sourceChangedReason()});
    return std::move(*bytes);
}

// OpenSSL uses the processor's instructions for this, and QCryptographicHash does not.
QByteArray checksumOfStart(const QByteArray &path, Bytes size)
{
    const FileDescriptor file = os::openForReading(path);
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    if (EVP_DigestInit(hash.get(), EVP_sha256()) != 1)
        return {};
    for (Bytes done = 0; done < size;) {
        const QByteArray piece = os::readAt(file, done, std::min(MiB, size - done)).value_or(QByteArray());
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
