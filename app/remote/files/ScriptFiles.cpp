#include "remote/files/ScriptFiles.h"

#include "base/Command.h"
#include "base/Text.h"
#include "remote/files/Downloader.h"
#include "remote/files/FindRecords.h"
#include "remote/files/SourceFile.h"
#include "remote/files/Uploader.h"

#include <QSet>

namespace cloister {

namespace {

using Reply = ScriptChannel::Reply;

// As sha256sum prints it, but for the backslash that starts a line whose path has an escape.
QByteArray checksumLine(const QByteArray &checksum, QByteArray path)
{
    return checksum + "  " + path.replace('\\', R"(\\)").replace('\n', R"(\n)").replace('\r', R"(\r)");
}

QSet<QByteArray> checksumLines(const QByteArray &output)
{
    QSet<QByteArray> lines;
    // Before coreutils 9 a carriage return is not escaped.
    for (QByteArray line : output.split('\n'))
        lines << line.replace('\r', R"(\r)").mid(line.startsWith('\\') ? 1 : 0);
    return lines;
}

} // namespace

ScriptFiles::ScriptFiles(const FileDescriptor &socket, std::atomic<int> &scriptPid)
    : m_channel(socket)
{
    greet(scriptPid);
}

Result<void> ScriptFiles::describe(const QByteArrayList &paths, const Visitor &visit)
{
    // Few enough that the script passes on every complaint about a missing one.
    constexpr qsizetype atOnce = 2000;
    for (qsizetype at = 0; at < paths.size(); at += atOnce) {
        m_channel.send({{"find_from_each", "0"}, nulTerminated(paths.mid(at, atOnce))},
                       [this, &visit](const Reply &reply) { readListing(reply, true, visit); });
    }
    return m_channel.finish();
}

Result<void> ScriptFiles::list(const QByteArrayList &folders, const Visitor &visit)
{
    // Many small requests, so that one reply is read while the next is made.
    const qsizetype atOnce = std::clamp<qsizetype>(folders.size() / 16, 4, 500);
    // A download must never write outside its folder, whatever a server sends.
    const QSet<QByteArray> asked(folders.cbegin(), folders.cend());
    const Visitor visitChild = [&](TreeEntry entry) {
        const QByteArray name = namePart(entry.path);
        if (name.isEmpty() || name == "." || name == ".." || !asked.contains(folderPart(entry.path)))
            m_channel.abort(unexpectedOutput("find", displayName(entry.path)));
        else
            visit(std::move(entry));
    };
    for (qsizetype at = 0; at < folders.size(); at += atOnce) {
        m_channel.send({{"find_from_each", "1"}, nulTerminated(folders.mid(at, atOnce))},
                       [this, &visitChild](const Reply &reply) { readListing(reply, false, visitChild); });
    }
    return m_channel.finish();
}

Result<QByteArrayList> ScriptFiles::realPaths(const QByteArrayList &paths)
{
    QByteArrayList real;
    m_channel.send({{"resolve"}, nulTerminated(paths)}, [&](const Reply &reply) {
        real = reply.output.split('\0');
        real.removeLast();
        if (real.size() != paths.size())
            m_channel.abort(reply.failure(Tr::tr("A link on the cluster could not be followed.")));
    });
    return m_channel.finish().map([&real] { return real; });
}

Result<QList<bool>> ScriptFiles::compare(const QList<Pair> &pairs, TransferTally &tally)
{
    QList<bool> areSame;
    for (qsizetype next = 0; next < pairs.size();) {
        const qsizetype first = next;
        QByteArrayList paths;
        Bytes size = 0;
        for (; next < pairs.size() && paths.size() < 1000 && size < 256 * MiB; ++next) {
            paths << pairs[next].there.path;
            size += pairs[next].there.size();
        }
        // Both ends read at the same time.
        QSet<QByteArray> theirs;
        m_channel.send({{"checksum"}, nulTerminated(paths)},
                       [&theirs](const Reply &reply) { theirs = checksumLines(reply.output); });
        QByteArrayList ours;
        for (const auto &[here, there] : std::span(pairs).subspan(size_t(first), size_t(next - first)))
            ours << checksumLine(checksumOfStart(here.path, here.size()), there.path);
        if (const auto answered = m_channel.finish(); !answered)
            return fail(answered.error());
        for (const QByteArray &line : std::as_const(ours))
            areSame << theirs.contains(line);
        tally.advance(size);
    }
    return areSame;
}

Result<void> ScriptFiles::upload(const TransferPlan &plan, TransferTally &tally)
{
    return Uploader(*this, plan, tally).run();
}

Result<void> ScriptFiles::download(const TransferPlan &plan, TransferTally &tally)
{
    return Downloader(*this, plan, tally).run();
}

void ScriptFiles::describeLater(const QByteArrayList &paths, const std::function<void(const Entries &)> &done)
{
    m_channel.send({{"find_from_each", "0"}, nulTerminated(paths)}, [this, done](const Reply &reply) {
        Entries entries;
        readListing(reply, true, [&entries](const TreeEntry &entry) { entries.insert(entry.path, entry); });
        if (!m_channel.hasFailed())
            done(entries);
    });
}

bool ScriptFiles::haveSameStart(const QByteArray &here, const QByteArray &there, Bytes size)
{
    QByteArray theirs;
    m_channel.send({{"checksum_start", there, QByteArray::number(size)}},
                   [&theirs](const Reply &reply) { theirs = reply.output; });
    const QByteArray ours = checksumOfStart(here, size);
    return m_channel.finish() && theirs == checksumLine(ours, "-") + '\n';
}

// Whatever start-up files print comes before this reply's last line.
void ScriptFiles::greet(std::atomic<int> &scriptPid)
{
    m_channel.send({{"hello"}}, [this, &scriptPid](const Reply &reply) {
        const QByteArrayList facts = reply.output.split('\n').last().split(' ');
        const auto clock = parseEpochTime(facts.value(1));
        if (reply.status != 0 || !clock) {
            m_channel.abort(reply.failure(Tr::tr("Transfers need GNU tar, find and coreutils on the cluster.")));
            return;
        }
        m_user = facts.first().toLongLong();
        scriptPid = facts.value(2).toInt();
        m_clockLead = *clock - FileTree::now();
    });
}

void ScriptFiles::readListing(const Reply &reply, bool allowsDenied, const Visitor &visit)
{
    if (reply.status != 0 && !saysOnlyThatFilesAreMissing(reply.errors, allowsDenied))
        m_channel.abort(reply.failure(Tr::tr("The files on the cluster could not be listed.")));
    else if (const auto read = readFindRecords(reply.output, m_user, visit); !read)
        m_channel.abort(read.error());
}

} // namespace cloister
