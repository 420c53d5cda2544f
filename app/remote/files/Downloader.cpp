#include "remote/files/Downloader.h"

#include "base/Text.h"
#include "remote/files/Archives.h"
#include "remote/files/LocalTree.h"
#include "remote/system/FileAccess.h"
#include "remote/system/FileListing.h"

#include <filesystem>

namespace cloister {

namespace {

bool isUnchangedIn(const ScriptFiles::Entries &entries, const TreeEntry &listed)
{
    return entries.value(listed.path).isUnchangedSince(listed);
}

} // namespace

Downloader::Downloader(ScriptFiles &cluster, const TransferPlan &plan, TransferTally &tally)
    : m_cluster(cluster)
    , m_channel(cluster.channel())
    , m_plan(plan)
    , m_tally(tally)
{
}

Result<void> Downloader::run()
{
    std::error_code error;
    if (!m_plan.destinationExists)
        std::filesystem::create_directories(m_plan.destination.constData(), error);
    if (error)
        return fail(folderNotMade(m_plan.destination, qt_error_string(error.value())));

    makeFoldersAndLinks();
    const auto isSmallFile = [this](const FileCopy &copy) {
        return copy.source.isFile() && !copy.isLarge() && !hasNoFolder(copy);
    };
    sendInBatches(m_channel, m_plan.select(isSmallFile), std::bind_front(&Downloader::fetchBatch, this));
    for (const FileCopy &copy : m_plan.copies) {
        if (copy.isLarge() && !hasNoFolder(copy) && !m_channel.hasFailed())
            fetchLargeFile(copy);
    }
    return m_channel.finish().map([this] { protectFolders(); });
}

void Downloader::makeFoldersAndLinks()
{
    for (const FileCopy &copy : m_plan.copies) {
        if (m_channel.hasFailed())
            return;
        if (hasNoFolder(copy)) {
            m_tally.noteFailed(copy.name, Tr::tr("Its folder could not be made."));
            m_unmadeFolders << copy.name;
        } else if (copy.source.kind == TreeEntry::Kind::Link) {
            save(copy, {});
        } else if (copy.source.isFolder() && os::makeFolder(m_plan.pathOf(copy), copy.source.mode)) {
            m_tally.noteArrived(copy);
        } else if (copy.source.isFolder()) {
            m_tally.noteFailed(copy.name, notWrittenReason(qt_error_string()));
            m_unmadeFolders << copy.name;
        }
    }
}

// The files are described again once they are read, and only those that have not changed are kept.
void Downloader::fetchBatch(FileCopies batch, const RetryBatch &retry)
{
    QByteArrayList paths;
    Bytes size = 0;
    for (const FileCopy *copy : batch) {
        paths << copy->source.path;
        size += KiB + copy->source.size();
    }
    const auto packed = std::make_shared<Reply>();
    m_channel.send({{"pack"}, nulTerminated(paths), size}, [packed](const Reply &reply) { *packed = reply; });
    m_cluster.describeLater(paths, [this, batch, retry, packed](const ScriptFiles::Entries &now) {
        // tar pads a file that it could not read to the end, so after any failure none is trusted.
        const auto files = packed->status == 0 ? readArchive(packed->output) : fail({.detail = packed->cause()});
        if (!files && retry())
            return;
        for (const FileCopy *copy : batch) {
            const TreeEntry &source = copy->source;
            m_tally.advance(source.size());
            const QByteArray contents = files ? files->value(source.path) : QByteArray();
            if (!isUnchangedIn(now, source) || (files && contents.size() != source.size()))
                m_tally.noteFailed(copy->name, sourceChangedReason());
            else if (!files)
                m_tally.noteFailed(copy->name, notReadReason(files.error().detail));
            else if (!m_channel.hasFailed())
                save(*copy, contents);
        }
    });
}

void Downloader::fetchLargeFile(const FileCopy &copy)
{
    const TreeEntry &source = copy.source;
    Bytes offset = resumePoint(copy);
    if (m_channel.hasFailed())
        return;
    m_tally.resume(offset);
    const auto file = std::make_shared<ArrivingFile>(copy, m_plan.partPathOf(copy), offset);
    while (offset < source.size() && file->problem().isEmpty() && !m_channel.hasFailed()) {
        const Bytes size = std::min(m_channel.pieceSize(), source.size() - offset);
        m_channel.send({{"read_piece", source.path, QByteArray::number(offset), QByteArray::number(size)}, {}, size},
                       [this, file, size](const Reply &reply) {
                           if (reply.status != 0)
                               file->abandon(notReadReason(reply.cause()));
                           else if (reply.output.size() != size)
                               file->abandon(sourceChangedReason());
                           file->append(reply.output);
                           m_tally.advance(size);
                       });
        offset += size;
    }
    m_cluster.describeLater({source.path}, [this, &copy, file](const ScriptFiles::Entries &now) {
        if (!isUnchangedIn(now, copy.source))
            file->abandon(sourceChangedReason());
        conclude(copy, *file);
    });
}

// Parts that cannot be used, such as those of the file's earlier versions, are removed.
Bytes Downloader::resumePoint(const FileCopy &copy)
{
    const QByteArray partPath = m_plan.partPathOf(copy);
    const QByteArray folder = folderPart(partPath);
    if (!m_parts.contains(folder)) {
        QList<TreeEntry> &parts = m_parts[folder];
        std::ignore = LocalTree().list({folder}, [&parts](const TreeEntry &entry) {
            if (isTemporaryName(namePart(entry.path)))
                parts << entry;
        });
    }
    Bytes offset = 0;
    for (const TreeEntry &part : m_parts.value(folder)) {
        if (part.path == partPath && copy.mayResumeFrom(part)
            && m_cluster.haveSameStart(part.path, copy.source.path, part.size()))
            offset = part.size();
        else if (part.path.startsWith(m_plan.partPrefixOf(copy)) && !m_channel.hasFailed())
            os::removeFile(part.path);
    }
    return offset;
}

void Downloader::save(const FileCopy &copy, QByteArrayView contents)
{
    ArrivingFile file(copy, joinPath(folderPart(m_plan.pathOf(copy)), temporaryName()));
    file.append(contents);
    conclude(copy, file);
}

void Downloader::conclude(const FileCopy &copy, ArrivingFile &file)
{
    file.place(m_plan.pathOf(copy));
    if (file.problem().isEmpty()) {
        m_tally.noteArrived(copy);
        m_tally.rememberCopy(copy, os::entryAt(m_plan.pathOf(copy)).value_or(TreeEntry()));
        return;
    }
    if (!file.ranOutOfSpace() || !copy.isLarge())
        file.removeTemporary();
    if (file.ranOutOfSpace())
        m_channel.abort({"transfer",
                         Tr::tr("The disk or your quota is full on this computer."),
                         {},
                         Tr::tr("Free some space, and then try again.")});
    else
        m_tally.noteFailed(copy.name, file.problem());
}

void Downloader::protectFolders() const
{
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (!m_tally.report.isComplete())
        return;
    for (const QByteArray &path : m_plan.readOnlyFolders)
        fs::permissions(path.constData(), fs::perms::owner_write, fs::perm_options::remove, ignored);
}

} // namespace cloister
