#pragma once

#include "remote/files/ClusterFiles.h"
#include "remote/files/ScriptChannel.h"

#include <atomic>

namespace cloister {

// A real host's files, through resources/scripts/transfer.sh on the other end of a socket.
class ScriptFiles : public ClusterFiles
{
public:
    // It sets `scriptPid` once the script has answered.
    ScriptFiles(const FileDescriptor &socket, std::atomic<int> &scriptPid);

    Result<void> describe(const QByteArrayList &paths, const Visitor &visit) override;
    Result<void> list(const QByteArrayList &folders, const Visitor &visit) override;
    Result<QByteArrayList> realPaths(const QByteArrayList &paths) override;
    Nanoseconds now() const override { return FileTree::now() + m_clockLead; }

    Result<QList<bool>> compare(const QList<Pair> &pairs, TransferTally &tally) override;
    Result<void> upload(const TransferPlan &plan, TransferTally &tally) override;
    Result<void> download(const TransferPlan &plan, TransferTally &tally) override;

    ScriptChannel &channel() { return m_channel; }

    using Entries = QHash<QByteArray, TreeEntry>; // By path
    // Like describe(), but it calls back when the channel gets to the reply.
    void describeLater(const QByteArrayList &paths, const std::function<void(const Entries &)> &done);

    // Whether a file here and one there start with the same `size` bytes.
    bool haveSameStart(const QByteArray &here, const QByteArray &there, Bytes size);

private:
    void greet(std::atomic<int> &scriptPid);
    void readListing(const ScriptChannel::Reply &reply, bool allowsDenied, const Visitor &visit);

    ScriptChannel m_channel;
    Nanoseconds m_clockLead{};
    qint64 m_user = -1;
};

} // namespace cloister
