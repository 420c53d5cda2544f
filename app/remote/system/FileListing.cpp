#include "remote/system/FileListing.h"

#include "base/Text.h"

#include <QScopeGuard>
#include <QThread>

#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace cloister::os {

namespace {

Failure systemFailure(const QByteArray &path)
{
    const QString words = qt_error_string();
    return {"transfer", Tr::tr("%1 could not be read.").arg(displayName(path)), words};
}

Nanoseconds sinceEpoch(const timespec &time)
{
    return timeSinceEpoch(Seconds(time.tv_sec), Nanoseconds(time.tv_nsec));
}

TreeEntry entryFromStat(const struct stat &facts)
{
    using enum TreeEntry::Kind;
#ifdef Q_OS_DARWIN
    const auto [modified, changed] = std::pair(facts.st_mtimespec, facts.st_ctimespec);
#else
    const auto [modified, changed] = std::pair(facts.st_mtim, facts.st_ctim);
#endif
    static const QHash<mode_t, TreeEntry::Kind> kinds{{S_IFREG, File}, {S_IFDIR, Folder}, {S_IFLNK, Link}};
    return {.version = {facts.st_ino, facts.st_size, sinceEpoch(modified)},
            .changed = sinceEpoch(changed),
            .mode = int(facts.st_mode & 0777),
            .kind = kinds.value(facts.st_mode & S_IFMT, Special),
            .isOwn = facts.st_uid == geteuid()};
}

// `name` is looked up in the open `folder`, which saves walking the whole path for each file.
Result<void> visitIfThere(int folder, const char *name, const QByteArray &path, const EntryVisitor &visit)
{
    struct stat facts = {};
    if (fstatat(folder, name, &facts, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT || errno == ENOTDIR || (errno == EACCES && folder == AT_FDCWD)
                   ? Result<void>()
                   : fail(systemFailure(path));
    TreeEntry entry = entryFromStat(facts);
    entry.path = path;
    if (entry.isFolder()) {
        entry.isReadable = faccessat(folder, name, R_OK | X_OK, 0) == 0;
        entry.isWritable = faccessat(folder, name, W_OK | X_OK, 0) == 0;
    } else if (entry.isFile()) {
        entry.isReadable = (entry.isOwn && (entry.mode & S_IRUSR) != 0) || faccessat(folder, name, R_OK, 0) == 0;
    } else if (entry.kind == TreeEntry::Kind::Link) {
        std::error_code error;
        entry.target = std::filesystem::read_symlink(path.constData(), error).c_str();
        entry.isReadable = !error;
    }
    visit(std::move(entry));
    return {};
}

} // namespace

std::optional<TreeEntry> entryAt(const QByteArray &path)
{
    struct stat facts = {};
    return lstat(path.constData(), &facts) == 0 ? std::optional(entryFromStat(facts)) : std::nullopt;
}

std::optional<TreeEntry> entryOf(const FileDescriptor &file)
{
    struct stat facts = {};
    return fstat(file.number(), &facts) == 0 ? std::optional(entryFromStat(facts)) : std::nullopt;
}

Result<void> describePath(const QByteArray &path, const EntryVisitor &visit)
{
    return visitIfThere(AT_FDCWD, path.constData(), path, visit);
}

Result<void> listFolder(const QByteArray &path, const EntryVisitor &visit)
{
    DIR *folder = opendir(path.constData());
    if (!folder)
        return errno == ENOENT || errno == ENOTDIR ? Result<void>() : fail(systemFailure(path));
    const auto close = qScopeGuard([folder] { closedir(folder); });
    while (!QThread::currentThread()->isInterruptionRequested()) {
        errno = 0;
        const dirent *item = readdir(folder);
        if (!item)
            return errno == 0 ? Result<void>() : fail(systemFailure(path));
        const QByteArray name = item->d_name;
        if (name == "." || name == "..")
            continue;
        if (auto visited = visitIfThere(dirfd(folder), name.constData(), joinPath(path, name), visit); !visited)
            return visited;
    }
    return fail({});
}

} // namespace cloister::os
