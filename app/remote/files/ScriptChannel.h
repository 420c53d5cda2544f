#pragma once

#include "base/Result.h"
#include "base/Units.h"
#include "remote/system/FileDescriptor.h"

#include <QByteArrayMatcher>
#include <QElapsedTimer>

#include <deque>

namespace cloister {

// Sends requests to resources/scripts/transfer.sh without waiting for each reply. Calls block.
//
// It keeps only a second or two of work in flight. That fills a fast link, and on a slow one it keeps the dashboard's
// commands and heartbeat from queueing behind megabytes of a file.
class ScriptChannel
{
public:
    struct Request
    {
        QByteArrayList words;
        QByteArray data;
        Bytes expected = 0;     // About how large the reply is
        Bytes dataToFollow = 0; // The caller must write() exactly this much next
    };

    struct Reply
    {
        QByteArray output;
        int status = 0;
        QByteArray errors;

        // The end of the tool's last line, such as "Permission denied".
        QString cause() const;
        Failure failure(const QString &message) const;
    };

    // It must send nothing itself.
    using Handler = std::function<void(const Reply &)>;

    explicit ScriptChannel(const FileDescriptor &socket);

    // Handles earlier replies until there is room. After a failure it does nothing, and no handler is called.
    void send(const Request &request, Handler handle);
    void write(QByteArrayView bytes);
    // Handles every reply that is still due.
    Result<void> finish();

    void abort(const Failure &why);
    bool hasFailed() const;

    // How many bytes a request should carry, going by the link's speed so far.
    Bytes pieceSize() const { return m_pieceSize; }

private:
    struct Pending
    {
        Handler handle;
        Bytes weight = 0;
        QElapsedTimer age;
    };

    void receive();
    std::optional<Reply> takeReply();
    void handleNext();
    void adjustPieceSize(const Pending &answered);

    const FileDescriptor &m_socket;
    QByteArrayMatcher m_mark;
    std::deque<Pending> m_pending;
    Bytes m_inFlight = 0;
    Bytes m_pieceSize = 512 * KiB;
    QByteArray m_received;
    qsizetype m_searched = 0; // No mark starts before this
    bool m_hasEnded = false;
    std::optional<Failure> m_failure;
};

// As the script takes a list.
QByteArray nulTerminated(const QByteArrayList &items);

} // namespace cloister
