#include "remote/files/ArrivingFile.h"

#include "remote/files/LocalTree.h"
#include "remote/files/TransferTally.h"

#include <array>
#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>

namespace cloister {

namespace {

constexpr mode_t ownerAccess = S_IRUSR | S_IWUSR;

std::optional<FileVersion> versionAt(const QByteArray &path)
{
    struct stat facts = {};
    return lstat(path.constData(), &facts) == 0 ? std::optional(entryFromStat(facts).version) : std::nullopt;
}

} // namespace

// The system takes the umask off a new file's mode. Its owner must be able to resume it.
ArrivingFile::ArrivingFile(const FileCopy &copy, QByteArray temporaryPath, Bytes offset)
    : m_copy(copy)
    , m_temporaryPath(std::move(temporaryPath))
{
    if (!copy.source.isFile()) {
        check(symlink(copy.source.target.constData(), m_temporaryPath.constData()) == 0);
        return;
    }
    const int flags = O_WRONLY | O_CLOEXEC | O_NOFOLLOW | (offset == 0 ? O_CREAT | O_EXCL : 0);
    m_file = FileDescriptor(open(m_temporaryPath.constData(), flags, mode_t(copy.source.mode) | ownerAccess));
    check(m_file.isOpen() && (offset == 0 || lseek(m_file.number(), offset, SEEK_SET) == offset));
}

void ArrivingFile::append(QByteArrayView bytes)
{
    while (m_problem.isEmpty() && !bytes.isEmpty()) {
        const ssize_t size = write(m_file.number(), bytes.data(), size_t(bytes.size()));
        if (check(size > 0))
            bytes = bytes.sliced(size);
    }
}

void ArrivingFile::abandon(const QString &reason)
{
    if (m_problem.isEmpty())
        m_problem = reason;
}

void ArrivingFile::place(const QByteArray &path)
{
    if (!m_problem.isEmpty() || (m_file.isOpen() && !seal()))
        return;
    // Unlike a rename, a link cannot overwrite. Some file systems have none, and there a look must do.
    if (!m_copy.replaces && linkat(AT_FDCWD, m_temporaryPath.constData(), AT_FDCWD, path.constData(), 0) == 0)
        removeTemporary();
    else if (const auto there = versionAt(path); there && there != m_copy.replaces)
        abandon(destinationChangedReason());
    else
        check(std::rename(m_temporaryPath.constData(), path.constData()) == 0);
}

void ArrivingFile::removeTemporary() const
{
    unlink(m_temporaryPath.constData());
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
    struct stat facts = {};
    if (!check(fstat(m_file.number(), &facts) == 0))
        return false;
    // Another transfer of the same file may have started its part afresh.
    if (m_copy.isLarge() && versionAt(m_temporaryPath).value_or(FileVersion()).inode != facts.st_ino) {
        abandon(destinationChangedReason());
        return false;
    }
    // A memory stick may keep neither times nor modes, and the file is whole all the same.
    const Nanoseconds modified = m_copy.source.version.modified;
    const auto seconds = floor<Seconds>(modified);
    const std::array times{timespec{0, UTIME_OMIT}, timespec{seconds.count(), (modified - seconds).count()}};
    futimens(m_file.number(), times.data());
    if (const mode_t mode = facts.st_mode & mode_t(m_copy.source.mode); mode != (facts.st_mode & 0777))
        fchmod(m_file.number(), mode);
    return check(m_file.close());
}

} // namespace cloister
