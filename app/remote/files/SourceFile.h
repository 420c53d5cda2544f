#pragma once

#include "base/Result.h"
#include "model/TreeEntry.h"
#include "remote/system/FileDescriptor.h"

namespace cloister {

// A file on this computer that is being read.
class SourceFile
{
public:
    explicit SourceFile(const TreeEntry &listed);

    // Fails unless the file was, until after the read, just as it was listed. The failure's message is the reason.
    Result<QByteArray> read(Bytes offset, Bytes size) const;

private:
    const TreeEntry &m_listed;
    FileDescriptor m_file;
    int m_openError;
};

// The SHA-256 of a file's first `size` bytes, in hexadecimal. Empty if it has fewer, or cannot be read.
QByteArray checksumOfStart(const QByteArray &path, Bytes size);

} // namespace cloister
