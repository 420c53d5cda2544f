#pragma once

#include "base/Result.h"
#include "model/TreeEntry.h"
#include "remote/system/FileDescriptor.h"

#include <optional>

// Describes this computer's files, and never follows a link. Qt's own calls lose a name that is not UTF-8.
namespace cloister::os {

// Both leave out the path, a link's target, and what the user may do with it.
std::optional<TreeEntry> entryAt(const QByteArray &path);
std::optional<TreeEntry> entryOf(const FileDescriptor &file);

// What does not exist is not visited, and is no failure. Listing fails if the thread is interrupted.
using EntryVisitor = std::function<void(TreeEntry)>;
Result<void> describePath(const QByteArray &path, const EntryVisitor &visit);
Result<void> listFolder(const QByteArray &path, const EntryVisitor &visit);

} // namespace cloister::os
