#include "remote/files/ArrivingFile.h"

#include "remote/files/TransferTally.h"
#include "remote/system/FileAccess.h"
#include "remote/system/FileListing.h"

#include <cerrno>
#include <cstdio>

namespace cloister {

ArrivingFile::ArrivingFile(const FileCopy &copy, QByteArray temporaryPath, Bytes offset)
    : m_copy(copy)
    , m_temporaryPath(std::move(temporaryPath))
{
    if (!copy.source.isFile()) {
        check(os::makeSymbolicLink(copy.source.target, m_temporaryPath));
        return;
    }
    m_file = os::openForWriting(m_temporaryPath, copy.source.mode, offset);
    check(m_file.isOpen());
}

void ArrivingFile::append(QByteArrayView bytes)
{
    if (m_problem.isEmpty())
        check(m_file.write(bytes));
}

void ArrivingFile::abandon(const QString &reason)
{
    if (m_problem.isEmpty())
        m_problem = reason;
}

void ArrivingFile::place(const QByteArray &path)
{
    if (m_copy.replaces && m_file.isOpen())
        os::copyAccessRights(path, m_file);
    if (!m_problem.isEmpty() || (m_file.isOpen() && !seal()))
        return;
    if (!m_copy.replaces && os::moveWithoutOverwriting(m_temporaryPath, path))
        return;
    // Where that cannot be done, a look must do.
    if (const auto there = os::entryAt(path); there && there->version != m_copy.replaces)
        abandon(destinationChangedReason());
    else
        check(std::rename(m_temporaryPath.constData(), path.constData()) == 0);
}

void ArrivingFile::removeTemporary() const
{
    os::removeFile(m_temporaryPath);
}

bool ArrivingFile::check(bool succeeded)
{
    if (!succeeded) {
        m_ranOutOfSpace = errno == ENOSPC || errno == EDQUOT;
        abandon(notWrittenReason(qt_error_string()));
    }
    return succeeded;
}

bool ArrivingFile::seal()
{
    const auto facts = os::entryOf(m_file);
    if (!facts)
        return check(false);
    // Another transfer of the same file may have started its part afresh.
    if (m_copy.isLarge() && os::entryAt(m_temporaryPath).value_or(TreeEntry()).version.inode != facts->version.inode) {
        abandon(destinationChangedReason());
        return false;
    }
    // A memory stick may keep neither times nor modes, and the file is whole all the same.
    os::setModified(m_file, m_copy.source.version.modified);
    if (const int mode = facts->mode & m_copy.source.mode; mode != facts->mode)
        os::setMode(m_file, mode);
    return check(m_file.close());
}

} // namespace cloister
