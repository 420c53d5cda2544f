#pragma once

#include "base/Result.h"
#include "model/TreeEntry.h"

#include <memory>

struct archive;

namespace cloister {

// Makes a tar archive in memory, with names as bytes and times to the nanosecond.
class ArchiveWriter
{
public:
    ArchiveWriter();
    ~ArchiveWriter();
    Q_DISABLE_COPY_MOVE(ArchiveWriter)

    // A folder is made writable for its owner, since more may have to go into it.
    void add(const QByteArray &name, const TreeEntry &entry, QByteArrayView contents);
    Bytes size() const { return m_bytes.size(); }
    Result<QByteArray> finish();

private:
    QByteArray m_bytes;
    archive *m_archive;
    bool m_hasFailed = false;
};

// The contents of each ordinary file in a tar archive, by its name.
Result<QHash<QByteArray, QByteArray>> readArchive(const QByteArray &bytes);

} // namespace cloister
