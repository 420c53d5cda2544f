#include "remote/files/Uploader.h"

#include "model/Text.h"
#include "remote/files/Archives.h"
#include "remote/files/FindRecords.h"

#include <QMap>

namespace cloister {

namespace {

// What the script's empty_stage must be told of a file that may be replaced.
QByteArrayList replacementWords(const FileCopy &copy)
{
    return copy.replaces ? QByteArrayList{versionText(*copy.replaces) + '/' + namePart(copy.name)} : QByteArrayList();
}

// As touch takes it.
QByteArray decimalSeconds(Nanoseconds time)
{
    const auto [whole, fraction] = std::lldiv(std::llabs(time.count()), 1'000'000'000);
    return (time < 0s ? "-" : "") + QByteArray::number(whole) + '.'
           + QByteArray::number(fraction).rightJustified(9, '0');
}

} // namespace

Uploader::Uploader(ScriptFiles &cluster, const TransferPlan &plan, TransferTally &tally)
    : m_cluster(cluster)
    , m_channel(cluster.channel())
    , m_plan(plan)
    , m_tally(tally)
{
}

Result<void> Uploader::run()
{
    if (!m_plan.destinationExists) {
        m_channel.send({{"make_folder", m_plan.destination}}, [this](const Reply &reply) {
            if (reply.status != 0)
                m_channel.abort(folderNotMade(m_plan.destination, reply.cause()));
        });
    }
    sendInBatches(m_channel, m_plan.select(std::not_fn(&FileCopy::isLarge)),
                  std::bind_front(&Uploader::sendBatch, this));
    sendLargeFiles();
    protectFolders();
    return m_channel.finish();
}

// Everything is unpacked in a hidden folder inside the nearest folder that exists. A new folder then moves out of that
// whole, with what this batch has of its contents.
void Uploader::sendBatch(FileCopies batch, const RetryBatch &retry)
{
    const QByteArray stage = temporaryName();
    ArchiveWriter archive;
    std::vector<const FileCopy *> packed;
    QMap<QByteArray, QByteArrayList> replacements; // For each folder that gets a stage
    QByteArray newFolder;
    QByteArray folder;
    for (const FileCopy *copy : batch) {
        const TreeEntry &source = copy->source;
        if (m_failed.contains(copy))
            continue;
        const auto contents = source.isFile() ? SourceFile(source).read(0, source.size()) : QByteArray();
        if (!contents) {
            noteFailed(*copy, contents.error().message);
            continue;
        }
        if (newFolder.isEmpty() || !copy->name.startsWith(newFolder)) {
            newFolder = source.isFolder() ? copy->name + '/' : QByteArray();
            folder = folderPart(copy->name);
            replacements[folder] << replacementWords(*copy);
        }
        archive.add(joinPath(joinPath(folder, stage), copy->name.sliced(folder.isEmpty() ? 0 : folder.size() + 1)),
                    source, *contents);
        packed.push_back(copy);
    }
    const auto bytes = archive.finish();
    if (!bytes)
        m_channel.abort(bytes.error());
    if (!bytes || packed.empty())
        return;

    QByteArrayList words{"unpack", m_plan.destination, stage};
    for (const auto &[name, replaced] : replacements.asKeyValueRange())
        words << joinPath(m_plan.destination, name) << QByteArray::number(replaced.size()) << replaced;
    m_channel.send({words, *bytes}, [this, packed, retry](const Reply &reply) {
        if (reply.status != 0 && retry())
            return;
        notePlaced(packed, reply);
        for (const FileCopy *copy : packed)
            m_tally.advance(copy->source.size());
    });
}

void Uploader::sendLargeFiles()
{
    const auto large = m_plan.select(&FileCopy::isLarge);
    QByteArrayList partPaths;
    for (const FileCopy *copy : large)
        partPaths << m_plan.partPathOf(*copy);
    ScriptFiles::Entries parts;
    if (!m_cluster.describe(partPaths, [&parts](const TreeEntry &part) { parts.insert(part.path, part); }))
        return;
    for (const FileCopy *copy : large) {
        const TreeEntry part = parts.value(m_plan.partPathOf(*copy));
        const bool resumes =
            copy->mayResumeFrom(part) && m_cluster.startAlike(copy->source.path, part.path, part.size());
        if (m_channel.hasFailed())
            return;
        sendLargeFile(*copy, resumes ? part.size() : 0);
    }
}

void Uploader::sendLargeFile(const FileCopy &copy, Bytes offset)
{
    const TreeEntry &source = copy.source;
    const QByteArray part = m_plan.partPathOf(copy);
    const SourceFile file(source);
    m_tally.resume(offset);
    // Even a part that is whole is of use only if the source is unchanged.
    readOrPad(copy, file, offset, 0);
    while (offset < source.size() && !m_channel.hasFailed() && !m_failed.contains(&copy)) {
        const Bytes size = std::min(m_channel.pieceSize(), source.size() - offset);
        m_channel.send({.words = {"write_piece", part, QByteArray::number(offset), m_plan.partPrefixOf(copy)},
                        .dataToFollow = size},
                       [this, &copy, size](const Reply &reply) {
                           m_tally.advance(size);
                           if (reply.status != 0)
                               noteFailed(copy, notWrittenReason(reply.cause()));
                       });
        // A little at a time, so that the link is not idle while the disk is read.
        constexpr Bytes step = 256 * KiB;
        for (const Bytes end = offset + size; offset < end && !m_channel.hasFailed();
             offset = std::min(end, offset + step))
            m_channel.write(readOrPad(copy, file, offset, std::min(step, end - offset)));
    }

    if (m_failed.contains(&copy)) {
        m_channel.send({{"remove_part", part}}, [](const Reply &) {});
        return;
    }
    const QByteArray path = m_plan.pathOf(copy);
    const QByteArrayList words{"finish_part",
                               part,
                               QByteArray::number(source.size()),
                               QByteArray::number(source.mode),
                               decimalSeconds(source.version.modified),
                               folderPart(path),
                               temporaryName(),
                               namePart(path)};
    m_channel.send({words + replacementWords(copy)},
                   [this, copies = std::array{&copy}](const Reply &reply) { notePlaced(copies, reply); });
}

// A piece's size is announced before it is read, so after a failure it is filled with zeros.
QByteArray Uploader::readOrPad(const FileCopy &copy, const SourceFile &file, Bytes offset, Bytes size)
{
    auto bytes = file.read(offset, size);
    if (bytes)
        return std::move(*bytes);
    noteFailed(copy, bytes.error().message);
    return {size, '\0'};
}

void Uploader::protectFolders()
{
    QByteArrayList folders;
    for (const FileCopy *copy : m_plan.select(&FileCopy::isReadOnlyFolder)) {
        if (!m_failed.contains(copy))
            folders << m_plan.pathOf(*copy);
    }
    if (!folders.isEmpty())
        m_channel.send({{"forbid_writing"}, nulTerminated(folders)}, [](const Reply &) {});
}

// The script names what it could not move into place. What is inside such a folder stayed with it.
void Uploader::notePlaced(FileCopies copies, const Reply &reply)
{
    QHash<QByteArray, QString> reasons;
    for (const QByteArray &record : reply.output.split('\0')) {
        if (!record.isEmpty()) {
            reasons.insert(joinPath(folderPart(record.sliced(1)), namePart(record)),
                           record.startsWith('t') ? destinationChangedReason() : notWrittenReason(reply.cause()));
        }
    }
    for (const FileCopy *copy : copies) {
        QString reason = reply.status != 0 ? notWrittenReason(reply.cause()) : QString();
        if (!reasons.isEmpty()) {
            const QByteArray path = m_plan.pathOf(*copy);
            reason = reasons.value(path, reasons.value(folderPart(path), reason));
            if (!reason.isEmpty())
                reasons.insert(path, reason);
        }
        if (!reason.isEmpty())
            noteFailed(*copy, reason);
        else if (!m_failed.contains(copy))
            m_tally.noteArrived(*copy);
    }
}

void Uploader::noteFailed(const FileCopy &copy, const QString &reason)
{
    if (!m_failed.contains(&copy))
        m_tally.noteFailed(copy.name, reason);
    m_failed << &copy;
}

} // namespace cloister
