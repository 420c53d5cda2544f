#include "remote/LocalFiles.h"

#include "model/Text.h"

#include <QDateTime>

#include <cstdio>
#include <sys/stat.h>

namespace cloister {

Result<void> openSource(QFile &file, const FileCopy &copy, Bytes offset)
{
    file.close();
    file.setFileName(copy.source);
    if (!file.open(QIODevice::ReadOnly) || !file.seek(offset))
        return fail(fileFailure(file));
    if (file.size() != copy.size)
        return fail(changedFailure(copy));
    return {};
}

Result<void> openPart(QFile &file, const FileCopy &copy)
{
    file.close();
    file.setFileName(copy.partPath());
    if (!file.open(QIODevice::WriteOnly | QIODevice::Append | QIODevice::Unbuffered,
                   QFile::ReadOwner | QFile::WriteOwner))
        return fail(fileFailure(file));
    if (file.size() > copy.size && !file.resize(0))
        return fail(fileFailure(file));
    return {};
}

Result<void> finishPart(QFile &file, const FileCopy &copy)
{
    if (file.size() != copy.size) {
        file.remove();
        return fail(changedFailure(copy));
    }
    file.setFileTime(QDateTime::fromSecsSinceEpoch(copy.modified), QFile::FileModificationTime);
    fchmod(file.handle(), static_cast<mode_t>(copy.permissions & 0755));
    file.close();
    if (std::rename(QFile::encodeName(file.fileName()).constData(), QFile::encodeName(copy.destination).constData())
        != 0)
        return fail({.message = copy.destination + ": "_L1 + qt_error_string()});
    return {};
}

Failure fileFailure(const QFile &file)
{
    return {.message = file.fileName() + ": "_L1 + file.errorString()};
}

Failure changedFailure(const FileCopy &copy)
{
    return {.message = Tr::tr("%1 changed while it was being copied").arg(copy.source)};
}

} // namespace cloister
