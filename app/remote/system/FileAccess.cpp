#include "remote/system/FileAccess.h"

#include "remote/system/FileListing.h"

#include <array>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef Q_OS_LINUX
#include <sys/xattr.h>
#endif

namespace cloister::os {

FileDescriptor openForReading(const QByteArray &path)
{
    return FileDescriptor(open(path.constData(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
}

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

// The system takes the umask off a new file's mode. Its owner must be able to resume it.
FileDescriptor openForWriting(const QByteArray &path, int mode, Bytes offset)
{
    const int flags = O_WRONLY | O_CLOEXEC | O_NOFOLLOW | (offset == 0 ? O_CREAT | O_EXCL : 0);
    FileDescriptor file(open(path.constData(), flags, mode_t(mode) | S_IRUSR | S_IWUSR));
    if (file.isOpen() && offset != 0 && lseek(file.number(), offset, SEEK_SET) != offset)
        file.close();
    return file;
}

void setModified(const FileDescriptor &file, Nanoseconds time)
{
    const auto seconds = floor<Seconds>(time);
    const std::array times{timespec{0, UTIME_OMIT}, timespec{seconds.count(), (time - seconds).count()}};
    futimens(file.number(), times.data());
}

void setMode(const FileDescriptor &file, int mode)
{
    fchmod(file.number(), mode_t(mode));
}

// The same mode gives other people access if the group or the access control list differs.
void copyAccessRights(const QByteArray &oldPath, const FileDescriptor &newFile)
{
    const int file = newFile.number();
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

bool makeFolder(const QByteArray &path, int mode)
{
    return mkdir(path.constData(), mode_t(mode) | S_IRWXU) == 0
           || (errno == EEXIST && entryAt(path).value_or(TreeEntry()).isFolder());
}

bool makeSymbolicLink(const QByteArray &target, const QByteArray &path)
{
    return symlink(target.constData(), path.constData()) == 0;
}

FileDescriptor makeNamedPipe(const QByteArray &path)
{
    return FileDescriptor(mkfifo(path.constData(), 0600) == 0 ? open(path.constData(), O_RDWR | O_NONBLOCK | O_CLOEXEC)
                                                              : -1);
}

// Unlike a rename, a link cannot overwrite.
bool moveWithoutOverwriting(const QByteArray &from, const QByteArray &to)
{
    if (linkat(AT_FDCWD, from.constData(), AT_FDCWD, to.constData(), 0) != 0)
        return false;
    removeFile(from);
    return true;
}

void removeFile(const QByteArray &path)
{
    unlink(path.constData());
}

} // namespace cloister::os
