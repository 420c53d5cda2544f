#include "remote/files/ScriptChannel.h"

#include "base/Text.h"
#include "remote/files/TransferTally.h"
#include "remote/system/Sockets.h"

#include <QUuid>

namespace cloister {

namespace {

constexpr Bytes smallestPieceSize = 32 * KiB;
constexpr Bytes largestPieceSize = 16 * MiB;
constexpr Bytes largestReply = 512 * MiB;
constexpr int outOfStepStatus = 99;

} // namespace

QString ScriptChannel::Reply::cause() const
{
    // tar ends with a line that says only that it failed.
    QStringList lines = QString::fromUtf8(errors).split(u'\n', Qt::SkipEmptyParts);
    lines.removeIf([](const QString &line) { return line.startsWith("tar: E"_L1) && line.contains("xiting"_L1); });
    return lines.isEmpty() ? Tr::tr("exit status %1").arg(status) : lines.last().section(": "_L1, -1);
}

Failure ScriptChannel::Reply::failure(const QString &message) const
{
    return {"transfer", message, excerpt(QString::fromUtf8(errors))};
}

// The mark is random, so no file holds it.
ScriptChannel::ScriptChannel(const FileDescriptor &socket)
    : m_socket(socket)
    , m_mark(QUuid::createUuid().toByteArray())
{
    m_socket.makeNonBlocking();
    write(nulTerminated({m_mark.pattern()}));
}

void ScriptChannel::send(const Request &request, Handler handle)
{
    while (!hasFailed() && m_inFlight >= 2 * m_pieceSize)
        handleNext();
    if (hasFailed())
        return;
    const Bytes dataSize = request.data.size() + request.dataToFollow;
    const QByteArrayList counts{QByteArray::number(dataSize), QByteArray::number(request.words.size())};
    const QByteArray head = nulTerminated(counts + request.words);
    m_pending.push_back({std::move(handle), head.size() + dataSize + request.expected});
    m_pending.back().age.start();
    m_inFlight += m_pending.back().weight;
    write(head);
    write(request.data);
}

Result<void> ScriptChannel::finish()
{
    while (!hasFailed() && !m_pending.empty())
        handleNext();
    if (hasFailed())
        return fail(m_failure.value_or(transferStopped()));
    return {};
}

void ScriptChannel::abort(const Failure &why)
{
    m_failure = m_failure.value_or(why);
}

bool ScriptChannel::hasFailed() const
{
    return m_failure || isTransferStopped();
}

// It reads meanwhile, or both ends could be waiting to write.
void ScriptChannel::write(QByteArrayView bytes)
{
    while (!bytes.isEmpty() && !m_hasEnded && !hasFailed()) {
        const qsizetype size = os::sendSome(m_socket, bytes);
        if (size > 0)
            bytes = bytes.sliced(size);
        else if (size != os::wouldBlock)
            return;
        else if (os::waitUntil(os::Ready::ToDoEither, m_socket))
            receive();
    }
}

void ScriptChannel::receive()
{
    constexpr qsizetype most = 256 * KiB;
    const qsizetype before = m_received.size();
    m_received.resize(before + most);
    const qsizetype size = os::receiveSome(m_socket.number(), m_received.data() + before, most);
    m_hasEnded = size <= 0 && size != os::wouldBlock;
    m_received.truncate(before + std::max<qsizetype>(size, 0));
    if (m_received.size() > largestReply) {
        m_hasEnded = true;
        abort({"transfer", Tr::tr("The cluster sent more than %1 in one reply.").arg(formatSize(largestReply))});
    }
}

std::optional<ScriptChannel::Reply> ScriptChannel::takeReply()
{
    const qsizetype markSize = m_mark.pattern().size();
    const qsizetype mark = m_mark.indexIn(m_received, m_searched);
    m_searched = mark >= 0 ? mark : std::max<qsizetype>(0, m_received.size() - markSize);
    const qsizetype end = mark >= 0 ? m_received.indexOf('\0', mark) : -1;
    if (end < 0)
        return std::nullopt;

    const QByteArray ending = m_received.sliced(mark + markSize, end - mark - markSize);
    const qsizetype space = ending.indexOf(' ');
    // The output keeps the large buffer, so that it is not copied.
    Reply reply{std::exchange(m_received, m_received.sliced(end + 1)), ending.left(space).toInt(),
                ending.mid(space + 1)};
    reply.output.truncate(mark);
    m_searched = 0;
    return reply;
}

void ScriptChannel::handleNext()
{
    m_received.reserve(m_pending.front().weight + MiB);
    std::optional<Reply> reply;
    while (!(reply = takeReply())) {
        if (m_hasEnded) {
            abort({"transfer", Tr::tr("The cluster ended the transfer early.")});
            return;
        }
        os::waitUntil(os::Ready::ToRead, m_socket);
        receive();
    }
    const Pending answered = std::move(m_pending.front());
    m_pending.pop_front();
    m_inFlight -= answered.weight;
    adjustPieceSize(answered);

    const auto says = [&reply](const char *words) { return reply->status != 0 && reply->errors.contains(words); };
    if (says(": No space left on device") || says(": Disk quota exceeded"))
        abort({"transfer",
               Tr::tr("The disk or your quota is full on the cluster."),
               {},
               Tr::tr("Free some space there, and then try again.")});
    else
        answered.handle(*reply);
    if (reply->status == outOfStepStatus)
        abort(reply->failure(Tr::tr("Writing failed on the cluster, so the rest was not copied.")));
}

// A request waits behind one other, so two seconds until its reply means one second for a piece.
void ScriptChannel::adjustPieceSize(const Pending &answered)
{
    if (answered.weight < m_pieceSize / 2)
        return;
    const Bytes inTwoSeconds = answered.weight * 2000 / std::max<qint64>(answered.age.elapsed(), 1);
    m_pieceSize = std::clamp(inTwoSeconds, smallestPieceSize, std::min(8 * m_pieceSize, largestPieceSize));
}

QByteArray nulTerminated(const QByteArrayList &items)
{
    return items.isEmpty() ? QByteArray() : items.join('\0') + '\0';
}

} // namespace cloister
