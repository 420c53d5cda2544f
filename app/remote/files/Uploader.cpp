#include "remote/files/Uploader.h"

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
        if (isSettled(*copy))
            continue;
        const auto contents = source.isFile() ? SourceFile(source).read(0, source.size()) : QByteArray();
        if (!contents) {
            settle(*copy, Outcome::Failed, contents.error().message);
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
        if (!notePlaced(packed, reply))
            retry();
    });
    rememberCopies(packed);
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
            copy->mayResumeFrom(part) && m_cluster.haveSameStart(copy->source.path, part.path, part.size());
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
    while (offset < source.size() && !m_channel.hasFailed() && !isSettled(copy)) {
        const Bytes size = std::min(m_channel.pieceSize(), source.size() - offset);
        m_channel.send({.words = {"write_piece", part, QByteArray::number(offset), m_plan.partPrefixOf(copy)},
                        .dataToFollow = size},
                       [this, &copy, size](const Reply &reply) {
                           m_tally.advance(size);
                           if (reply.status != 0)
                               settle(copy, Outcome::Failed, notWrittenReason(reply.cause()));
                       });
        // A little at a time, so that the link is not idle while the disk is read.
        constexpr Bytes step = 256 * KiB;
        for (const Bytes end = offset + size; offset < end && !m_channel.hasFailed();
             offset = std::min(end, offset + step))
            m_channel.write(readOrPad(copy, file, offset, std::min(step, end - offset)));
    }

    // A part that could not be written to may be another transfer's by now, and is left to that.
    if (isSettled(copy)) {
        if (!file.read(0, 0))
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
    rememberCopies({&copy});
}

// A piece's size is announced before it is read, so after a failure it is filled with zeros.
QByteArray Uploader::readOrPad(const FileCopy &copy, const SourceFile &file, Bytes offset, Bytes size)
{
    auto bytes = file.read(offset, size);
    if (bytes)
        return std::move(*bytes);
    settle(copy, Outcome::Failed, bytes.error().message);
    return {size, '\0'};
}

void Uploader::protectFolders()
{
    if (!m_plan.readOnlyFolders.isEmpty() && m_channel.finish() && m_tally.report.isComplete())
        m_channel.send({{"forbid_writing"}, nulTerminated(m_plan.readOnlyFolders)}, [](const Reply &) {});
}

// The script names what it could not move into place. What is inside such a folder stayed with it.
// Gives false if something else had made one of the folders first, so that its contents must be sent again.
bool Uploader::notePlaced(FileCopies copies, const Reply &reply)
{
    QHash<QByteArray, char> unplaced;
    for (const QByteArray &record : reply.output.split('\0')) {
        if (!record.isEmpty())
            unplaced.insert(joinPath(folderPart(record.sliced(1)), namePart(record)), record.front());
    }
    bool isAllSettled = true;
    for (const FileCopy *copy : copies) {
        const QByteArray path = m_plan.pathOf(*copy);
        const char ofFolder = unplaced.value(folderPart(path));
        const char cause = unplaced.value(path, ofFolder);
        if (ofFolder != 0)
            unplaced.insert(path, ofFolder);
        const bool wasMadeBySomethingElse = cause == 'd' && copy->source.isFolder();
        if (ofFolder == 'd')
            isAllSettled = false;
        else if (wasMadeBySomethingElse || (cause == 0 && reply.status == 0))
            settle(*copy, Outcome::Arrived);
        else if (cause == 'd' || cause == 't')
            settle(*copy, Outcome::Failed, destinationChangedReason());
        else
            settle(*copy, Outcome::Failed, notWrittenReason(reply.cause()));
    }
    return isAllSettled;
}

void Uploader::rememberCopies(const std::vector<const FileCopy *> &copies)
{
    QByteArrayList paths;
    for (const FileCopy *copy : copies)
        paths << m_plan.pathOf(*copy);
    m_cluster.describeLater(paths, [this, copies](const ScriptFiles::Entries &found) {
        for (const FileCopy *copy : copies) {
            if (m_outcomes.value(copy) == Outcome::Arrived)
                m_tally.rememberCopy(*copy, found.value(m_plan.pathOf(*copy)));
        }
    });
}

void Uploader::settle(const FileCopy &copy, Outcome outcome, const QString &reason)
{
    if (isSettled(copy))
        return;
    m_outcomes.insert(&copy, outcome);
    m_tally.advance(copy.isLarge() ? 0 : copy.source.size());
    if (outcome == Outcome::Failed)
        m_tally.noteFailed(copy.name, reason);
    else
        m_tally.noteArrived(copy);
}

} // namespace cloister
