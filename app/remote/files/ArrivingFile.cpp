#include "remote/files/ArrivingFile.h"

#include "remote/files/LocalTree.h"
#include "remote/files/TransferTally.h"

#include <array>
#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>

namespace cloister {

namespace {

constexpr mode_t ownerAccess = S_IRUSR | S_IWUSR;

// The same mode gives other people access if the group or the access control list differs.
void copyAudience(const QByteArray &oldPath, int file)
{
    struct stat old = {};
    struct stat own = {};
    if (lstat(oldPath.constData(), &old) != 0 || !S_ISREG(old.st_mode) || fstat(file, &own) != 0)
        return;
    const bool hasGroup = own.st_gid == old.st_gid || fchown(file, own.st_uid, old.st_gid) == 0;
#ifdef Q_OS_LINUX
    constexpr auto listName = "system.posix_acl_access";
    QByteArray list(64 * KiB, Qt::Uninitialized);
    if (const ssize_t size = lgetxattr(oldPath.constData(), listName, list.data(), size_t(list.size())); size > 0)
        fsetxattr(file, listName, list.constData(), size_t(size), 0);
    else
        fremovexattr(file, listName);
#endif
    fchmod(file, own.st_mode & (hasGroup ? 0777 : 0700));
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
    if (m_copy.replaces && m_file.isOpen())
        copyAudience(path, m_file.number());
    if (!m_problem.isEmpty() || (m_file.isOpen() && !seal()))
        return;
    // Unlike a rename, a link cannot overwrite. Some file systems have none, and there a look must do.
    if (!m_copy.replaces && linkat(AT_FDCWD, m_temporaryPath.constData(), AT_FDCWD, path.constData(), 0) == 0)
        removeTemporary();
    else if (const auto there = entryAt(path); there && there->version != m_copy.replaces)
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
    if (m_copy.isLarge() && entryAt(m_temporaryPath).value_or(TreeEntry()).version.inode != facts.st_ino) {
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
