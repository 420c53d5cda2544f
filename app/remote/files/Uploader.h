#pragma once

#include "remote/files/ScriptFiles.h"
#include "remote/files/SmallFileBatches.h"
#include "remote/files/SourceFile.h"
#include "remote/files/TransferTally.h"

namespace cloister {

// Carries out an upload's plan: folders, links and small files as tar archives, then large files in pieces.
class Uploader
{
public:
    Uploader(ScriptFiles &cluster, const TransferPlan &plan, TransferTally &tally);

    Result<void> run();

private:
    using Reply = ScriptChannel::Reply;
    enum class Outcome : quint8 { Unknown, Arrived, Failed };

    void sendBatch(FileCopies batch, const RetryBatch &retry);
    void sendLargeFiles();
    void sendLargeFile(const FileCopy &copy, Bytes offset);
    QByteArray readOrPad(const FileCopy &copy, const SourceFile &file, Bytes offset, Bytes size);
    void protectFolders();
    bool notePlaced(FileCopies copies, const Reply &reply);
    void rememberCopies(const std::vector<const FileCopy *> &copies);
    void settle(const FileCopy &copy, Outcome outcome, const QString &reason = {});
    bool isSettled(const FileCopy &copy) const { return m_outcomes.contains(&copy); }

    ScriptFiles &m_cluster;
    ScriptChannel &m_channel;
    const TransferPlan &m_plan;
    TransferTally &m_tally;
    QHash<const FileCopy *, Outcome> m_outcomes;
};

} // namespace cloister
