#pragma once

#include "model/TreeEntry.h"
#include "remote/system/FileDescriptor.h"

#include <optional>

// Reads and changes this computer's files. After a failure, errno says why.
namespace cloister::os {

// It neither follows a link nor waits for a pipe, which the file may have become since it was listed.
FileDescriptor openForReading(const QByteArray &path);
// Fewer bytes only at the end of the file.
std::optional<QByteArray> readAt(const FileDescriptor &file, Bytes offset, Bytes size);

// Makes a file that must not exist yet, or goes on after the first `offset` bytes of one. It never follows a link.
FileDescriptor openForWriting(const QByteArray &path, int mode, Bytes offset);
void setModified(const FileDescriptor &file, Nanoseconds time);
void setMode(const FileDescriptor &file, int mode);
// Gives it the group and the access control list of the file that it will replace, or else makes it private.
void copyAccessRights(const QByteArray &oldPath, const FileDescriptor &newFile);

// One that something else has just made will do, but a link to one will not.
bool makeFolder(const QByteArray &path, int mode);
bool makeSymbolicLink(const QByteArray &target, const QByteArray &path);
// Private, non-blocking, and open at both ends, so that nobody waits for another to open it.
FileDescriptor makeNamedPipe(const QByteArray &path);
// It also fails on a file system that has no hard links.
bool moveWithoutOverwriting(const QByteArray &from, const QByteArray &to);
void removeFile(const QByteArray &path);

} // namespace cloister::os
